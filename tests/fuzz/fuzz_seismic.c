/* Reads any bytes as SEG-Y or SU, gathers them and writes them out. The last byte holds options. */
#include <math.h>

#include <wavekern/seismic_io.h>

#include "memory_file.h"

static void copy_gathers(wk_gather_reader *gathers, wk_container container,
                         const wk_segy_label *label)
{
    const wk_survey *survey = wk_gathers_survey(gathers);
    wk_seismic_writer_options format = {
        .container = container, .samples = survey->samples, .dt = survey->dt, .label = label};
    wk_seismic_writer *writer;
    if (wk_seismic_create("/dev/null", &format, &writer) != WK_OK)
        return;
    wk_batch batch = {0};
    while (wk_gathers_claim(gathers, &batch, 3) == WK_OK && batch.count > 0 &&
           wk_gathers_load(gathers, &batch) == WK_OK)
        for (const wk_cmp *cmp = batch.cmps; cmp < batch.cmps + batch.count; cmp++) {
            for (size_t i = 0; i < cmp->fold * survey->samples; i++)
                if (!isfinite(cmp->samples[i]) || !isfinite(cmp->offsets[i / survey->samples]))
                    abort();
            wk_seismic_write(writer, cmp->traces, cmp->samples, cmp->fold);
        }
    wk_batch_free(&batch);
    wk_seismic_commit(writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned bits = size ? data[size - 1] : 0;
    wk_seismic_options options = {.allow_truncated = bits & 1, .bin_size = bits == 255 ? 10 : 0};
    wk_gather_options grouping = {.grouping = (wk_grouping)((bits >> 1 & 3) % 3),
                                  .needs_moveout = bits & 8,
                                  .assume_sorted = bits & 16,
                                  .reach = bits >> 5 & 1,
                                  .every = 1 + (bits >> 6 & 1)};
    wk_seismic_reader *reader;
    wk_gather_reader *gathers;
    if (wk_seismic_open(memory_file(data, size), &options, &reader) != WK_OK)
        return 0;
    if (wk_gathers_open(reader, &grouping, &gathers) == WK_OK)
        copy_gathers(gathers, bits & 128 ? WK_CONTAINER_SEGY : WK_CONTAINER_SU,
                     wk_seismic_layout_of(reader)->label);
    wk_gathers_close(gathers);
    wk_seismic_close(reader);
    return 0;
}
