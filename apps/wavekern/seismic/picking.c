#include "seismic/picking.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "seismic/pick_stretches.h"

enum { MAX_REACH = 6 };                       /* of the supergathers that are tried unasked */
static const double UNSURE_CONFIDENCE = 0.35; /* real lines of good fold give about 0.5 */
static const double FASTEST_ROCK = 7000;      /* m/s */

typedef struct {
    const seismic_input *input;
    const pick_request *request;
    wk_pick_table *table;
    wk_pick_result total; /* over the lines, without the functions */
    char failure[512];    /* why the last line without picks had none */
} picking;

/* The line's stretches begin at byte `at` of the list. */
static wk_status add_rows(picking *job, const wk_pick_result *line, stretch_list list, size_t at)
{
    const wk_velocity_function *function = line->functions, *end = function + line->count;
    for (stretch next; function < end && next_stretch(list, &at, &next);)
        for (size_t g = 0; g < next.gathers && function < end; g++) {
            if (position_on_its_line(job->input, next.locations[g]) != function->cdp)
                continue;
            for (const wk_pick *pick = function->picks; pick < function->picks + function->count;
                 pick++)
                WK_TRY(wk_picks_add(job->table, (wk_pick_row){next.locations[g], pick->time,
                                                              pick->velocity, pick->confidence}));
            function++;
        }
    job->total.count += line->count;
    job->total.min_velocity = fmin(job->total.min_velocity, line->min_velocity);
    job->total.max_velocity = fmax(job->total.max_velocity, line->max_velocity);
    if (line->slowest_missed)
        job->total.slowest_missed = line->slowest_missed;
    job->total.fastest_missed = fmax(job->total.fastest_missed, line->fastest_missed);
    return WK_OK;
}

/* Takes the stretches of one inline from byte `*at` on, and smooths along it. */
static wk_status finish_line(picking *job, wk_picker *picker, int32_t inline_number,
                             stretch_list list, size_t *at)
{
    size_t start = *at, after = *at;
    for (stretch next;
         next_stretch(list, &after, &next) && next.locations->inline_number == inline_number;
         *at = after)
        WK_TRY(wk_picker_load(picker, next.picks, next.bytes));
    wk_pick_result line;
    wk_status status = wk_picker_finish(picker, &line);
    job->total.gathers += line.gathers;
    if (status != WK_ERROR_DATA)
        return status == WK_OK ? add_rows(job, &line, list, start) : status;
    snprintf(job->failure, sizeof job->failure, "%s", wk_last_error());
    return WK_OK;
}

/* Each inline of a 3-D survey is a line with a picker of its own. */
static wk_status finish_lines(picking *job, stretch_list list)
{
    stretch first;
    for (size_t at = 0; next_stretch(list, &(size_t){at}, &first);) {
        int32_t inline_number = first.locations->inline_number;
        wk_picker *picker;
        WK_TRY(picker_for_line(job->input, job->request, inline_number, &picker));
        wk_status status = finish_line(job, picker, inline_number, list, &at);
        wk_picker_destroy(picker);
        WK_TRY(status);
    }
    return WK_OK;
}

static bool is_sparse(const picking *job)
{
    return 3 * job->total.count < 2 * job->total.gathers;
}

static void report_doubts(const wk_pick_table *table)
{
    double sum = 0, events = 0, slowest = INFINITY;
    for (const wk_pick_row *row = table->rows; row < table->rows + table->count; row++) {
        sum += row->confidence;
        events += row->confidence > 0;
        slowest = fmin(slowest, row->velocity);
    }
    if (sum < UNSURE_CONFIDENCE * events)
        cli_note("the picks are unsure, with a mean confidence of %.2f: the fold is low, the noise "
                 "high or the offsets short. Check them with 'wavekern velan --pick'",
                 sum / events);
    if (slowest > FASTEST_ROCK)
        cli_note("even the slowest pick, %.0f m/s, is faster than rock: the traces may be "
                 "corrected already, or their offsets in feet (--unit ft)",
                 slowest);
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
    report_doubts(job->table);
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
    *job = (picking){input, job->request, job->table, .total.min_velocity = INFINITY};
    stretch_list list;
    wk_status status = pick_stretches(input, job->request, reach, &list);
    if (status == WK_OK)
        status = finish_lines(job, list);
    free(list.packed);
    return status;
}

wk_status pick_line(seismic_input *input, const pick_request *request, wk_pick_table *table)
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
        return wk_fail(WK_ERROR_DATA, "%s: %s%s", input->layout->name, job.failure,
                       request->reports ? "" : "; give the velocities with --velocity");
    report(&job);
    return WK_OK;
}
