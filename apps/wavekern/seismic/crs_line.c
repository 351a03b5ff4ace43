#include "seismic/crs_line.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { PIECE = 64 /* gathers stacked at a time */, BATCH = 16, MAX_HELD = 4096 };
static const double NOMINAL_SPACING = 25, MOST_IRREGULARITY = 3;
/* Steps are multiples of this, so that their sums are exact wherever a rank begins to add. */
static const double LEAST_STEP = 0x1p-24;

/* The gathers that wait for their neighbours, and those that are still someone's neighbour. */
typedef struct {
    const seismic_input *input;
    const crs_request *request;
    wk_crs_options options;
    double cdp_spacing;
    section *sections[CRS_SECTIONS];
    size_t samples, count, done;
    size_t beyond;         /* the last of them are the next rank's */
    wk_cmp cmps[MAX_HELD]; /* each owns a block that starts at its traces; see hold() */
    wk_gather gathers[MAX_HELD];
    double midpoints[MAX_HELD];
    float *velocities[MAX_HELD];
} held_line;

static wk_status begin(void *context, const wk_survey *survey, size_t *result_bytes)
{
    static const section_kind kinds[CRS_SECTIONS] = {{"CRS stack", NULL},
                                                     {"CRS coherence", "Semblance"},
                                                     {"Emergence angle", "Angle (degrees)"},
                                                     {"Normal-wave curvature", "Curvature (1/m)"},
                                                     {"NIP-wave curvature", "Curvature (1/m)"}};
    held_line *line = context;
    line->samples = survey->samples;
    line->options.max_offset = survey->max_offset;
    *result_bytes = survey->samples * sizeof(float); /* its velocities */
    for (int s = 0; s < CRS_SECTIONS; s++)
        if (line->request->paths[s])
            WK_TRY(section_open(line->request->paths[s], kinds[s], line->input, survey,
                                &line->sections[s]));
    return WK_OK;
}

static wk_status write_piece(held_line *line, size_t count, float *block)
{
    size_t samples = line->samples, size = count * samples;
    float *velocities = block + CRS_SECTIONS * size;
    for (size_t g = 0; g < line->count; g++)
        memcpy(velocities + g * samples, line->velocities[g], samples * sizeof(float));
    wk_crs_line piece = {line->gathers, line->midpoints, line->count, line->done, count};
    wk_crs_sections results = {block, block + size, block + 2 * size, block + 3 * size,
                               block + 4 * size};
    WK_TRY(wk_crs_stack_f32(&piece, velocities, &line->options, &results));
    for (int s = 0; s < CRS_SECTIONS; s++)
        for (size_t k = 0; line->sections[s] && k < count; k++)
            WK_TRY(section_add(line->sections[s], &line->cmps[line->done + k],
                               block + s * size + k * samples));
    return WK_OK;
}

static wk_status stack_piece(held_line *line, size_t count)
{
    float *block = wk_alloc(CRS_SECTIONS * count + line->count, line->samples * sizeof *block);
    wk_status status = block ? write_piece(line, count, block) : WK_ERROR_MEMORY;
    wk_free(block);
    return status;
}

static void release_first(held_line *line, size_t count)
{
    for (size_t g = 0; g < count; g++)
        wk_free(line->cmps[g].traces);
    line->count -= count;
    line->done -= MIN(count, line->done);
    for (size_t g = 0; g < line->count; g++) {
        line->cmps[g] = line->cmps[g + count];
        line->gathers[g] = line->gathers[g + count];
        line->midpoints[g] = line->midpoints[g + count];
        line->velocities[g] = line->velocities[g + count];
    }
}

/* Stacks the gathers up to `end`, and lets go of those that no later one needs. */
static wk_status stack_up_to(held_line *line, size_t end)
{
    size_t count = end - line->done, unneeded = 0;
    wk_status status = count ? stack_piece(line, count) : WK_OK;
    line->done = end;
    while (unneeded < end &&
           (end == line->count ||
            line->midpoints[end] - line->midpoints[unneeded] > line->options.aperture))
        unneeded++;
    release_first(line, unneeded);
    return status;
}

static double cdps_between(const wk_cmp *before, const wk_cmp *cmp)
{
    bool is_3d = has_lines(cmp->location);
    return position_on_line(is_3d, cmp->location) - position_on_line(is_3d, before->location);
}

static double distance_between(const wk_cmp *before, const wk_cmp *cmp)
{
    return hypot(cmp->midpoint_x - before->midpoint_x, cmp->midpoint_y - before->midpoint_y);
}

static bool wants_attributes(const crs_request *request)
{
    return request->paths[CRS_ANGLE] || request->paths[CRS_NORMAL_CURVATURE] ||
           request->paths[CRS_NIP_CURVATURE];
}

/* The median over the first gathers, which a dead gather without a midpoint does not upset. */
static double measure_spacing(const wk_cmp *cmps, size_t count)
{
    double sorted[BATCH] = {0};
    for (size_t g = 1; g < count; g++) {
        double step =
            distance_between(&cmps[g - 1], &cmps[g]) / fabs(cdps_between(&cmps[g - 1], &cmps[g]));
        size_t place = g - 1;
        for (; place > 0 && !(sorted[place - 1] <= step); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = step;
    }
    return sorted[(count - 1) / 2];
}

static wk_status choose_spacing(held_line *line, const pipeline_batch *batch)
{
    double given = line->request->cdp_spacing;
    line->cdp_spacing = given ? given : measure_spacing(batch->cmps, batch->count);
    if (!(line->cdp_spacing > 1e-3 && isfinite(line->cdp_spacing))) {
        if (wants_attributes(line->request) || line->options.aperture)
            return wk_fail(
                WK_ERROR_DATA,
                "%s has no coordinates that tell how far apart its cdps are; give --cdp-spacing",
                line->input->layout->name);
        cli_note("no coordinates; searching dips as if cdps were %g m apart (see --cdp-spacing)",
                 NOMINAL_SPACING);
        line->cdp_spacing = NOMINAL_SPACING;
    }
    if (!line->options.aperture)
        line->options.aperture = (CRS_DEFAULT_REACH + 0.5) * line->cdp_spacing;
    if (line->options.aperture < line->cdp_spacing ||
        line->options.aperture > 500 * line->cdp_spacing)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "an aperture of %g m must span 1 to 500 cdps, which are %g m apart",
                       line->options.aperture, line->cdp_spacing);
    return WK_OK;
}

/* Coordinates count where they roughly agree with the cdp numbers. */
static double step_to(const held_line *line, const wk_cmp *before, const wk_cmp *cmp)
{
    double regular = line->cdp_spacing * cdps_between(before, cmp),
           measured = distance_between(before, cmp);
    bool agrees = measured > regular / MOST_IRREGULARITY && measured < regular * MOST_IRREGULARITY;
    double step = agrees && !line->request->cdp_spacing ? measured : regular;
    return floor(step / LEAST_STEP) * LEAST_STEP;
}

static size_t most_neighbours(const void *context)
{
    const held_line *line = context;
    double shortest = line->cdp_spacing / (line->request->cdp_spacing ? 1 : MOST_IRREGULARITY);
    return (size_t)(line->options.aperture / shortest) + 2;
}

static wk_status hold(held_line *line, const wk_cmp *cmp, wk_gather gather, const float *velocities)
{
    size_t g = line->count, samples = line->samples;
    wk_trace *traces = wk_alloc(1, cmp->fold * (sizeof *traces + (1 + samples) * sizeof(float)) +
                                       samples * sizeof(float));
    if (!traces)
        return WK_ERROR_MEMORY;
    float *offsets = (float *)(traces + cmp->fold), *data = offsets + cmp->fold;
    line->cmps[g] = *cmp;
    line->cmps[g].traces = memcpy(traces, cmp->traces, cmp->fold * sizeof *traces);
    gather.offsets = memcpy(offsets, gather.offsets, cmp->fold * sizeof(float));
    gather.data = memcpy(data, gather.data, cmp->fold * samples * sizeof(float));
    line->gathers[g] = gather;
    line->velocities[g] = memcpy(data + cmp->fold * samples, velocities, samples * sizeof(float));
    line->midpoints[g] = g ? line->midpoints[g - 1] + step_to(line, &line->cmps[g - 1], cmp) : 0;
    line->count++;
    return WK_OK;
}

static bool starts_new_line(const held_line *line, const wk_cmp *cmp)
{
    return line->count && cmp->location.inline_number != line->cmps->location.inline_number;
}

static bool has_all_neighbours(const held_line *line, size_t g)
{
    return line->midpoints[line->count - 1] - line->midpoints[g] > line->options.aperture;
}

static wk_status take_gather(held_line *line, const pipeline_batch *batch, size_t i,
                             const float *velocities)
{
    const wk_cmp *cmp = &batch->cmps[i];
    if (batch->role == GATHERS_AFTER) {
        if (starts_new_line(line, cmp) || has_all_neighbours(line, line->count - line->beyond - 1))
            return WK_OK;
        line->beyond++;
        return hold(line, cmp, batch->gathers[i], velocities);
    }
    if (starts_new_line(line, cmp))
        WK_TRY(stack_up_to(line, line->count));
    WK_TRY(hold(line, cmp, batch->gathers[i], velocities));
    if (line->done + 1 == line->count) /* lets go of the last rank's gathers that are too far */
        WK_TRY(stack_up_to(line, line->done));
    line->done += batch->role == GATHERS_BEFORE;
    size_t end = line->done + PIECE;
    return end < line->count && has_all_neighbours(line, end - 1) ? stack_up_to(line, end) : WK_OK;
}

static wk_status emit(void *context, const pipeline_batch *batch)
{
    held_line *line = context;
    float *velocities = batch->results;
    if (!line->cdp_spacing)
        WK_TRY(choose_spacing(line, batch));
    if (batch->role == GATHERS_OPENING)
        return WK_OK;
    WK_TRY(velocity_field_sample(line->request->velocities, batch, velocities));
    for (size_t i = 0; i < batch->count; i++)
        WK_TRY(take_gather(line, batch, i, velocities + i * line->samples));
    return WK_OK;
}

wk_status write_crs_sections(seismic_input *input, const crs_request *request)
{
    held_line *line = wk_alloc_zeroed(1, sizeof *line);
    if (!line)
        return WK_ERROR_MEMORY;
    line->input = input;
    line->request = request;
    line->options = request->options;
    line->options.run = input->run;
    pipeline_job steps = {.label = "CRS stack",
                          .needs = {.needs_offsets = true},
                          .batch_gathers = BATCH,
                          .one_batch_at_a_time = true,
                          .context = line,
                          .begin = begin,
                          .emit = emit,
                          .margin = most_neighbours};
    wk_status status = pipeline_run(input, &steps);
    if (status == WK_OK)
        status = stack_up_to(line, line->count - line->beyond);
    status = section_finish_all(line->sections, CRS_SECTIONS, status);
    release_first(line, line->count);
    wk_free(line);
    return status;
}
