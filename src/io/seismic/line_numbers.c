/* Whether bytes 189-196 hold inline and crossline numbers. Older files and SU keep other things
   there: floats, which are huge as integers, or constants, shot numbers and counters. In a true 3-D
   file the cdp numbers the bins, repeats a line number, counts the traces or is one constant. */
#include <math.h>
#include <stdlib.h>

#include "core/common.h"
#include "io/seismic/reader.h"

enum { LARGEST_LINE = 1 << 23 };

static int compare_cdps(const void *left, const void *right)
{
    const wk_location *a = left, *b = right;
    return (a->cdp > b->cdp) - (a->cdp < b->cdp);
}

static int compare_bins(const void *left, const void *right)
{
    int64_t a = wk_location_key(*(const wk_location *)left);
    int64_t b = wk_location_key(*(const wk_location *)right);
    return (a > b) - (a < b);
}

static size_t sort_and_count(wk_location *places, size_t count,
                             int (*compare)(const void *, const void *))
{
    qsort(places, count, sizeof *places, compare);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++)
        distinct += compare(&places[i - 1], &places[i]) != 0;
    return distinct;
}

/* Whether most neighbours share a cdp as a gather's traces do: with other shots and offsets. */
static bool is_in_cdp_order(const wk_trace *traces, size_t count)
{
    size_t pairs = 0;
    for (size_t i = 1; i < count; i++) {
        const wk_trace *trace = &traces[i], *before = trace - 1;
        int32_t shot = wk_trace_get(trace, WK_FIELD_SHOT);
        pairs += trace->location.cdp == before->location.cdp && trace->offset != before->offset &&
                 (!shot || shot != wk_trace_get(before, WK_FIELD_SHOT));
    }
    return 3 * pairs > count;
}

/* Whether the two numbers are only copies of the shot and channel numbers. */
static bool are_shots_and_channels(const wk_trace *traces, size_t count)
{
    bool has_offsets = false;
    for (const wk_trace *trace = traces; trace < traces + count; trace++) {
        if (trace->location.inline_number != wk_trace_get(trace, WK_FIELD_SHOT) ||
            trace->location.crossline_number != wk_trace_get(trace, WK_FIELD_CHANNEL))
            return false;
        has_offsets |= trace->offset != traces->offset;
    }
    return has_offsets;
}

static int compare_trace_cdps(const void *left, const void *right)
{
    const wk_trace *a = *(const wk_trace *const *)left, *b = *(const wk_trace *const *)right;
    int order = compare_cdps(&a->location, &b->location);
    return order ? order : (a > b) - (a < b);
}

/* Whether two traces of one cdp are two shots' views of one place. A cdp that follows a line
   number is shared by many places, so there only the midpoints can tell. */
static bool are_of_one_gather(const wk_trace *a, const wk_trace *b)
{
    double apart = hypot(a->midpoint_x - b->midpoint_x, a->midpoint_y - b->midpoint_y);
    double offset_step = fabsf(a->offset - b->offset);
    bool has_midpoints = a->midpoint_x != 0 || a->midpoint_y != 0;
    bool shares_a_line = a->location.inline_number == b->location.inline_number ||
                         a->location.crossline_number == b->location.crossline_number;
    return offset_step > 0 &&
           (shares_a_line ? has_midpoints && apart <= 1 : apart <= offset_step / 2);
}

/* Whether the cdps make gathers of traces that come in any order. */
static bool cdps_make_gathers(const wk_trace *traces, size_t count)
{
    const wk_trace *sorted[MOST_OPENING_TRACES];
    size_t live = 0, pairs = 0, gathered = 0;
    for (const wk_trace *trace = traces; trace < traces + count; trace++)
        if (!trace->dead)
            sorted[live++] = trace;
    qsort(sorted, live, sizeof(void *), compare_trace_cdps);
    for (size_t i = 1; i < live; i++) {
        if (sorted[i - 1]->location.cdp != sorted[i]->location.cdp)
            continue;
        pairs++;
        gathered += are_of_one_gather(sorted[i - 1], sorted[i]);
    }
    return 2 * gathered > pairs;
}

bool wk_has_line_numbers(const wk_trace *traces, size_t count)
{
    wk_location places[MOST_OPENING_TRACES];
    size_t live = 0;
    bool has_inline = false, has_crossline = false, joins_cdps = false;
    for (size_t i = 0; i < count; i++) {
        wk_location here = traces[i].location;
        if (traces[i].dead)
            continue;
        if (llabs(here.inline_number) > LARGEST_LINE || llabs(here.crossline_number) > LARGEST_LINE)
            return false;
        has_inline |= here.inline_number != 0;
        has_crossline |= here.crossline_number != 0;
        here.cdp = wk_trace_get(&traces[i], WK_FIELD_CDP);
        places[live++] = here;
    }
    if (!has_inline || !has_crossline)
        return false;
    size_t cdps = sort_and_count(places, live, compare_cdps);
    size_t bins = sort_and_count(places, live, compare_bins);
    if (cdps == 1)
        return true;
    if (bins == live) /* they would gather nothing */
        return !is_in_cdp_order(traces, count) && !are_shots_and_channels(traces, count) &&
               !cdps_make_gathers(traces, count);
    for (size_t i = 1; i < live; i++)
        joins_cdps |=
            compare_bins(&places[i - 1], &places[i]) == 0 && places[i - 1].cdp != places[i].cdp;
    return !joins_cdps || (cdps == live && bins > 1);
}
