#include "seismic/flatness.h"

#include <math.h>
#include <sys/param.h>

enum { GATHERS_TRIED = 8, WINDOW = 16, LEAST_FOLD = 4 };

/* Semblance along level lines, squared so that events outweigh noise, and summed over time. */
static double alignment_of(const wk_cmp *cmp, size_t samples)
{
    double total = 0;
    for (size_t first = 0; first < samples; first += WINDOW) {
        double coherent = 0, possible = 0;
        for (size_t i = first; i < MIN(first + WINDOW, samples); i++) {
            double sum = 0, energy = 0, fold = 0;
            for (size_t k = 0; k < cmp->fold; k++) {
                double amplitude = cmp->samples[k * samples + i];
                sum += amplitude;
                energy += amplitude * amplitude;
                fold += amplitude != 0;
            }
            coherent += fold >= LEAST_FOLD ? sum * sum - energy : 0;
            possible += fold >= LEAST_FOLD ? (fold - 1) * energy : 0;
        }
        total += coherent > 0 ? pow(coherent / possible, 2) : 0;
    }
    return total;
}

static wk_status compare(const wk_survey *survey, const wk_cmp *cmp, const velocity_field *field,
                         double *as_read, double *corrected)
{
    wk_gather gather = gather_of(cmp, survey);
    float *velocities = wk_alloc(survey->samples, sizeof *velocities);
    wk_status status = velocities ? velocity_field_at(field, cmp->location, gather.axis, velocities)
                                  : WK_ERROR_MEMORY;
    *as_read += alignment_of(cmp, survey->samples);
    if (status == WK_OK)
        status = wk_nmo_f32(&gather, velocities, NULL, cmp->samples, 1);
    *corrected += alignment_of(cmp, survey->samples);
    wk_free(velocities);
    return status;
}

wk_status is_already_flat(const seismic_input *input, const velocity_field *field, bool *flat)
{
    wk_gather_options spread = {.cdps = input->selection.cdps,
                                .inlines = input->selection.inlines,
                                .crosslines = input->selection.crosslines,
                                .every = 1 + field->lines->count / GATHERS_TRIED,
                                .team = input->selection.team};
    wk_gather_reader *gathers;
    WK_TRY(wk_gathers_open(input->reader, &spread, &gathers));
    wk_batch batch = {0};
    wk_status status = wk_gathers_claim(gathers, &batch, GATHERS_TRIED);
    if (status == WK_OK)
        status = wk_gathers_load(gathers, &batch);
    double as_read = 0, corrected = 0;
    for (size_t i = 0; status == WK_OK && i < batch.count; i++)
        status = compare(wk_gathers_survey(gathers), &batch.cmps[i], field, &as_read, &corrected);
    *flat = as_read > 2 * corrected;
    wk_batch_free(&batch);
    wk_gathers_close(gathers);
    return status;
}
