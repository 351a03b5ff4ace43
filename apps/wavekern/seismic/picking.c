#include "seismic/picking.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_REACH = 6 }; /* of the supergathers that are tried unasked */

/* Each inline of a 3-D survey is a line with a picker of its own. */
typedef struct {
    const seismic_input *input;
    const pick_request *request;
    wk_pick_table *table;
    wk_picker *picker;
    wk_location *locations; /* of the line's gathers so far */
    size_t count, capacity;
    wk_pick_result total; /* over the lines, without the functions */
    char failure[512];    /* why the last line without picks had none */
} picking;

static double position_of(const picking *job, wk_location location)
{
    return job->input->layout->geometry == WK_GEOMETRY_3D ? location.crossline_number
                                                          : location.cdp;
}

static wk_status add_rows(picking *job, const wk_pick_result *line)
{
    const wk_location *location = job->locations;
    for (size_t f = 0; f < line->count; f++) {
        const wk_velocity_function *function = &line->functions[f];
        while (position_of(job, *location) != function->cdp)
            location++;
        for (const wk_pick *pick = function->picks; pick < function->picks + function->count;
             pick++)
            WK_TRY(wk_picks_add(job->table, (wk_pick_row){*location, pick->time, pick->velocity,
                                                          pick->confidence}));
    }
    job->total.count += line->count;
    job->total.min_velocity = fmin(job->total.min_velocity, line->min_velocity);
    job->total.max_velocity = fmax(job->total.max_velocity, line->max_velocity);
    if (line->slowest_missed)
        job->total.slowest_missed = line->slowest_missed;
    job->total.fastest_missed = fmax(job->total.fastest_missed, line->fastest_missed);
    return WK_OK;
}

static wk_status finish_line(picking *job)
{
    if (!job->picker)
        return WK_OK;
    wk_pick_result line;
    wk_status status = wk_picker_finish(job->picker, &line);
    job->total.gathers += line.gathers;
    if (status == WK_OK) {
        status = add_rows(job, &line);
    } else if (status == WK_ERROR_DATA) {
        snprintf(job->failure, sizeof job->failure, "%s", wk_last_error());
        status = WK_OK;
    }
    wk_picker_destroy(job->picker);
    job->picker = NULL;
    job->count = 0;
    return status;
}

static wk_status start_line(picking *job, int32_t inline_number)
{
    WK_TRY(finish_line(job));
    wk_pick_options options = job->request->options;
    options.run = job->input->run;
    const velocity_field *guide = job->request->guide;
    if (guide) {
        const velocity_line *nearest = guide->lines;
        for (const velocity_line *line = nearest; line < guide->lines + guide->line_count; line++)
            if (fabs((double)line->inline_number - inline_number) <
                fabs((double)nearest->inline_number - inline_number))
                nearest = line;
        options.guide = nearest->functions;
        options.guide_count = nearest->count;
    }
    return wk_picker_create(&options, &job->picker);
}

static wk_status remember(picking *job, wk_location location)
{
    if (job->count == job->capacity) {
        job->capacity = 2 * job->capacity + WK_PICK_GROUP;
        wk_location *more = realloc(job->locations, job->capacity * sizeof *more);
        if (!more)
            return wk_fail(WK_ERROR_MEMORY, "out of memory");
        job->locations = more;
    }
    job->locations[job->count++] = location;
    return WK_OK;
}

static wk_status begin(void *context, const wk_survey *survey, size_t *result_bytes)
{
    (void)context;
    (void)survey;
    *result_bytes = sizeof(double); /* the gather's position on its line */
    return WK_OK;
}

static wk_status emit(void *context, const pipeline_batch *batch)
{
    picking *job = context;
    double *positions = batch->results;
    for (size_t first = 0, end = 0; first < batch->count; first = end) {
        int32_t inline_number = batch->cmps[first].location.inline_number;
        if (!job->picker || inline_number != job->locations->inline_number)
            WK_TRY(start_line(job, inline_number));
        for (; end < batch->count && batch->cmps[end].location.inline_number == inline_number;
             end++) {
            positions[end] = position_of(job, batch->cmps[end].location);
            WK_TRY(remember(job, batch->cmps[end].location));
        }
        WK_TRY(
            wk_picker_add_f32(job->picker, batch->gathers + first, positions + first, end - first));
    }
    return WK_OK;
}

static bool is_sparse(const picking *job)
{
    return 3 * job->total.count < 2 * job->total.gathers;
}

static void report(const picking *job)
{
    const wk_pick_result *total = &job->total;
    if (job->request->reports)
        cli_note("%zu picks at %zu of %zu gathers, from scans of %.0f to %.0f m/s",
                 job->table->count, total->count, total->gathers, total->min_velocity,
                 total->max_velocity);
    if (is_sparse(job))
        cli_note("only %zu of %zu gathers show reflections; --supergather and --agc may help",
                 total->count, total->gathers);
    if (total->slowest_missed)
        cli_note("clear events lie below the edge of the scan; try --vmin %.0f, or no limit",
                 0.9 * total->slowest_missed);
    if (total->fastest_missed)
        cli_note("clear events lie above the edge of the scan; try --vmax %.0f, or no limit",
                 1.1 * total->fastest_missed);
}

static wk_status pick_once(seismic_input *input, picking *job, size_t reach)
{
    wk_picks_free(job->table);
    *job->table = (wk_pick_table){0};
    *job = (picking){input, job->request, job->table, .total.min_velocity = INFINITY};
    pipeline_job steps = {
        .label = "Picking",
        .needs = {.needs_offsets = true, .needs_moveout = true, .spool = true, .reach = reach},
        .batch_gathers = WK_PICK_GROUP,
        .one_batch_at_a_time = true,
        .context = job,
        .begin = begin,
        .emit = emit};
    wk_status status = pipeline_run(input, &steps);
    if (status == WK_OK)
        status = finish_line(job);
    wk_picker_destroy(job->picker);
    free(job->locations);
    return status;
}

wk_status pick_line_with(seismic_input *input, const pick_request *request, wk_pick_table *table)
{
    *table = (wk_pick_table){0};
    picking job = {input, request, table, .total = {0}};
    WK_TRY(pick_once(input, &job, 0));
    /* Where most gathers show nothing, the few that do are mostly noise. */
    for (size_t reach = 2; reach <= MAX_REACH && is_sparse(&job) && job.total.gathers > reach &&
                           !input->selection.reach;
         reach += 4) {
        cli_note("%zu of %zu gathers show reflections; trying --supergather %zu", job.total.count,
                 job.total.gathers, 2 * reach + 1);
        WK_TRY(pick_once(input, &job, reach));
    }
    if (table->count == 0)
        return wk_fail(WK_ERROR_DATA, "%s: %s", input->layout->name, job.failure);
    report(&job);
    return WK_OK;
}

wk_status pick_line(seismic_input *input, wk_pick_table *table)
{
    return pick_line_with(input, &(pick_request){wk_pick_defaults(), .guide = NULL}, table);
}
