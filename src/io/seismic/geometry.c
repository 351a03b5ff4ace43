/* What a trace header means: its location, offset, midpoint and start time. */
#include <math.h>
#include <stdlib.h>

#include "io/seismic/bytes.h"
#include "io/seismic/header.h"
#include "io/seismic/reader.h"

/* In revision 2's first extra header, where they replace the standard fields unless zero. */
enum { EXTENSION_CDP = 25, EXTENSION_SOURCE_X = 97, EXTENSION_OFFSET = 129, EXTENSION_NAME = 233 };

enum { ARC_SECONDS = 2, DEGREES = 3, DEGREES_MINUTES_SECONDS = 4 };
static const double EARTH_RADIUS = 6371000, LARGEST_DISTANCE = 1e15, LONGEST_SPREAD = 5e4;

typedef struct {
    double midpoint[2], spread[2]; /* metres; the spread runs from source to receiver */
    bool has_source, has_receiver;
} positions;

static const uint8_t *extension_of(const wk_seismic_reader *reader, const uint8_t *raw)
{
    const uint8_t *extension = raw + WK_TRACE_HEADER_BYTES, *name = extension + EXTENSION_NAME - 1;
    bool present = reader->layout.extra_trace_headers > 0 &&
                   (memcmp(name, "SEG00001", 8) == 0 ||
                    memcmp(name, "\xE2\xC5\xC7\xF0\xF0\xF0\xF0\xF1", 8) == 0);
    return present ? extension : NULL;
}

static double extended(const wk_seismic_reader *reader, const uint8_t *extension, size_t byte,
                       double standard)
{
    double value = extension ? double_at(extension, byte, reader->layout.endian) : 0;
    return value != 0 && fabs(value) < LARGEST_DISTANCE ? value : standard;
}

static double metres_per_unit(const wk_seismic_reader *reader)
{
    return reader->layout.unit == WK_UNIT_FEET ? WK_METRES_PER_FOOT : 1;
}

static double radians_of(double angle, int unit)
{
    if (unit == DEGREES_MINUTES_SECONDS) /* DDDMMSS.ss */
        angle = trunc(angle / 1e4) + trunc(fmod(angle, 1e4) / 100) / 60 + fmod(angle, 100) / 3600;
    return (unit == ARC_SECONDS ? angle / 3600 : angle) * M_PI / 180;
}

static positions positions_of(const wk_seismic_reader *reader, const wk_trace *trace,
                              const uint8_t *extension)
{
    int scalar = wk_trace_get(trace, WK_FIELD_COORDINATE_SCALAR);
    int unit = wk_trace_get(trace, WK_FIELD_COORDINATE_UNIT);
    bool is_angle = unit >= ARC_SECONDS && unit <= DEGREES_MINUTES_SECONDS;
    double at[4]; /* source x and y, receiver x and y */
    for (int i = 0; i < 4; i++) {
        at[i] = wk_apply_scalar(wk_trace_get(trace, WK_FIELD_SOURCE_X + 4 * i), scalar);
        at[i] = extended(reader, extension, EXTENSION_SOURCE_X + 8 * i, at[i]);
        /* Map coordinates are often labelled as angles, and are far too large for that. */
        is_angle = is_angle && fabs(radians_of(at[i], unit)) <= (i % 2 ? M_PI / 2 : 2 * M_PI);
    }
    for (int i = 0; i < 4; i++)
        at[i] = is_angle ? EARTH_RADIUS * radians_of(at[i], unit) : metres_per_unit(reader) * at[i];
    positions found = {{(at[0] + at[2]) / 2, (at[1] + at[3]) / 2},
                       {at[2] - at[0], at[3] - at[1]},
                       at[0] != 0 || at[1] != 0,
                       at[2] != 0 || at[3] != 0};
    if (is_angle) {
        /* Midpoints share one scale, or a step north would also move them east. */
        found.spread[0] *= cos(found.midpoint[1] / EARTH_RADIUS);
        found.midpoint[0] *= cos(reader->origin_latitude);
    }
    return found;
}

/* A word from another place is copied to the standard one, so that outputs need no override. */
static int32_t take_word(const wk_seismic_reader *reader, const uint8_t *raw, wk_header_word word,
                         wk_trace *trace, wk_trace_field field)
{
    if (word.byte)
        wk_trace_set(trace, field,
                     signed_at(raw, word.byte, word.size ? word.size : 4, reader->layout.endian));
    return wk_trace_get(trace, field);
}

static void locate(const wk_seismic_reader *reader, const uint8_t *raw, wk_trace *trace)
{
    const wk_seismic_options *options = &reader->options;
    const uint8_t *extension = extension_of(reader, raw);
    int64_t long_cdp =
        extension ? signed_at(extension, EXTENSION_CDP, 8, reader->layout.endian) : 0;
    if (long_cdp)
        wk_trace_set(trace, WK_FIELD_CDP, long_cdp);
    if (options->bin_size > 0) {
        double along = (trace->midpoint_x - reader->line_origin[0]) * reader->line_direction[0] +
                       (trace->midpoint_y - reader->line_origin[1]) * reader->line_direction[1];
        double bin = floor(1.5 + along / options->bin_size);
        wk_trace_set(trace, WK_FIELD_CDP, (int64_t)fmax(fmin(bin, INT32_MAX), INT32_MIN));
    }
    wk_location *location = &trace->location;
    *location = (wk_location){.cdp = take_word(reader, raw, options->cdp, trace, WK_FIELD_CDP)};
    if (reader->layout.geometry != WK_GEOMETRY_3D)
        return;
    location->inline_number =
        take_word(reader, raw, options->inline_number, trace, WK_FIELD_INLINE);
    location->crossline_number =
        take_word(reader, raw, options->crossline_number, trace, WK_FIELD_CROSSLINE);
    if (!location->cdp)
        location->cdp = location->crossline_number;
}

void wk_decode_header(const wk_seismic_reader *reader, const uint8_t *raw, wk_trace *trace)
{
    const wk_seismic_layout *layout = &reader->layout;
    memcpy(trace->header, raw, WK_TRACE_HEADER_BYTES);
    if (layout->endian != NATIVE_ENDIAN)
        wk_swap_header(trace->header, layout->container);
    const uint8_t *extension = extension_of(reader, raw);
    positions found = positions_of(reader, trace, extension);
    trace->midpoint_x = found.midpoint[0];
    trace->midpoint_y = found.midpoint[1];
    locate(reader, raw, trace);

    double offset = take_word(reader, raw, reader->options.offset, trace, WK_FIELD_OFFSET);
    if (!reader->options.offset.byte)
        offset = extended(reader, extension, EXTENSION_OFFSET, offset);
    offset *= metres_per_unit(reader);
    if (layout->offsets == WK_OFFSETS_COORDINATES && (offset == 0 || reader->options.offsets))
        offset = hypot(found.spread[0], found.spread[1]);
    trace->offset = (float)offset;

    int scalar = wk_time_scalar(trace, layout->container);
    trace->start_time = wk_apply_scalar(wk_trace_get(trace, WK_FIELD_DELAY), scalar) / 1000;
    int kind = wk_trace_get(trace, WK_FIELD_TRACE_KIND);
    /* Dead, dummy and auxiliary; then a vibrator's own signals, and tables of times and depths. */
    trace->dead = (kind >= 2 && kind <= 10) || (kind >= 18 && kind <= 24);
}

/* Bins run along the longest spread, eastwards, and the first trace lies in the middle of bin 1. */
static wk_status lay_out_bins(wk_seismic_reader *reader, const wk_trace *traces, size_t count)
{
    double longest = 0;
    for (size_t i = count; i-- > 0;) {
        positions found = positions_of(reader, &traces[i], NULL);
        double length = hypot(found.spread[0], found.spread[1]);
        if (traces[i].dead)
            continue;
        memcpy(reader->line_origin, found.midpoint, sizeof found.midpoint);
        if (length <= longest)
            continue;
        longest = length;
        double sign = copysign(1, found.spread[0] != 0 ? found.spread[0] : found.spread[1]);
        for (int axis = 0; axis < 2; axis++)
            reader->line_direction[axis] = sign * found.spread[axis] / length;
    }
    if (longest == 0)
        return wk_fail(WK_ERROR_DATA, "%s has no source and receiver coordinates to bin",
                       reader->layout.name);
    return WK_OK;
}

static bool needs_coordinate_offsets(const wk_seismic_reader *reader, const wk_trace *traces,
                                     size_t count)
{
    bool has_source = false, has_receiver = false;
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        if (traces[i].dead)
            continue;
        if (traces[i].offset != 0)
            return false;
        positions found = positions_of(reader, &traces[i], NULL);
        has_source |= found.has_source;
        has_receiver |= found.has_receiver;
        longest = fmax(longest, hypot(found.spread[0], found.spread[1]));
    }
    /* A first shot may well stand at the origin, if its receivers are near. */
    return (has_receiver && longest > 0 && (has_source || longest < LONGEST_SPREAD)) ||
           (!has_source && reader->layout.extra_trace_headers > 0);
}

/* Offsets in decimetres or feet, say, beside coordinates in metres. Coordinates that give a
   longer spread than any survey has are no evidence. */
static bool offsets_disagree(const wk_seismic_reader *reader, const wk_trace *traces, size_t count)
{
    double difference = 0, measured = 0;
    for (size_t i = 0; i < count; i++) {
        positions found = positions_of(reader, &traces[i], NULL);
        double distance = hypot(found.spread[0], found.spread[1]);
        if (!traces[i].dead && found.has_source && found.has_receiver &&
            distance < LONGEST_SPREAD) {
            difference += fabs(fabsf(traces[i].offset) - distance);
            measured += distance;
        }
    }
    return measured > 0 && difference > 0.2 * measured + (double)count;
}

wk_status wk_seismic_check_offsets(const wk_seismic_reader *reader)
{
    if (!reader->layout.offsets_disagree)
        return WK_OK;
    return wk_fail(WK_ERROR_DATA,
                   "the offsets in %s are far from what its coordinates give; say which are "
                   "right with --offsets header or --offsets coordinates",
                   reader->layout.name);
}

/* What a file's live traces cover. Each pair is the least and the greatest. */
typedef struct {
    double direction[2], longest;                  /* of the longest spread */
    double midpoints[2], sources[2], receivers[2]; /* along the direction */
    double max_offset, traces;
} coverage;

static void widen(double range[2], double value)
{
    range[0] = fmin(range[0], value);
    range[1] = fmax(range[1], value);
}

/* Measures along `direction`, and finds the direction to measure along. */
static wk_status measure_coverage(wk_seismic_reader *reader, const double direction[2],
                                  coverage *all)
{
    *all = (coverage){.direction = {1, 0},
                      .midpoints = {INFINITY, -INFINITY},
                      .sources = {INFINITY, -INFINITY},
                      .receivers = {INFINITY, -INFINITY}};
    for (uint64_t number = 0; number < reader->layout.traces; number++) {
        wk_trace trace;
        size_t count;
        WK_TRY(wk_seismic_read(reader, number, &trace, NULL, 1, &count));
        positions found = positions_of(reader, &trace, NULL);
        if (trace.dead || !(found.has_source || found.has_receiver))
            continue;
        double along = found.midpoint[0] * direction[0] + found.midpoint[1] * direction[1];
        double half = (found.spread[0] * direction[0] + found.spread[1] * direction[1]) / 2;
        double length = hypot(found.spread[0], found.spread[1]);
        widen(all->midpoints, along);
        widen(all->sources, along - half);
        widen(all->receivers, along + half);
        all->max_offset = fmax(all->max_offset, fabsf(trace.offset));
        all->traces++;
        for (int axis = 0; axis < 2 && length > all->longest; axis++)
            all->direction[axis] = found.spread[axis] / length;
        all->longest = fmax(all->longest, length);
    }
    return WK_OK;
}

wk_status wk_has_many_midpoints(wk_seismic_reader *reader, bool *has_many)
{
    coverage first, all;
    WK_TRY(measure_coverage(reader, (double[]){1, 0}, &first));
    WK_TRY(measure_coverage(reader, first.direction, &all));
    double extent = all.midpoints[1] - all.midpoints[0];
    /* In a record of one shot, or of one receiver, that end stays still. */
    bool both_ends_move =
        fmin(all.sources[1] - all.sources[0], all.receivers[1] - all.receivers[0]) > extent / 10;
    /* A gather may scatter across a crooked line. Along it, it keeps within a bin, which is no
       longer than the step between its offsets. */
    *has_many = both_ends_move && extent > 1 && extent * all.traces > 2 * all.max_offset;
    return WK_OK;
}

static bool are_all_marked(const wk_trace *traces, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (wk_trace_get(&traces[i], WK_FIELD_MARK) != WK_MARK_CORRECTED)
            return false;
    return count > 0;
}

static wk_status decide_geometry(wk_seismic_reader *reader, wk_trace *traces, size_t count)
{
    const wk_seismic_options *options = &reader->options;
    wk_seismic_layout *layout = &reader->layout;
    bool names_lines = options->inline_number.byte || options->crossline_number.byte;
    bool names_cdps = options->cdp.byte || options->bin_size > 0;
    if (options->offsets)
        layout->offsets = options->offsets;
    else if (needs_coordinate_offsets(reader, traces, count))
        layout->offsets = WK_OFFSETS_COORDINATES;
    else
        layout->offsets_disagree = !options->offset.byte && offsets_disagree(reader, traces, count);
    if (layout->offsets == WK_OFFSETS_COORDINATES) /* the line numbers are judged by them */
        WK_TRY(wk_seismic_read(reader, 0, traces, NULL, count, &count));
    if (options->geometry)
        layout->geometry = options->geometry;
    else if (!names_lines && (names_cdps || !wk_has_line_numbers(traces, count)))
        layout->geometry = WK_GEOMETRY_2D;
    layout->corrected = are_all_marked(traces, count);
    if (count > 0)
        reader->origin_latitude = traces[0].midpoint_y / EARTH_RADIUS;
    return options->bin_size > 0 ? lay_out_bins(reader, traces, count) : WK_OK;
}

wk_status wk_detect_geometry(wk_seismic_reader *reader)
{
    /* Read in the way that shows the most, then narrow it down. */
    reader->layout.geometry = WK_GEOMETRY_3D;
    reader->layout.offsets = WK_OFFSETS_HEADER;
    size_t capacity = wk_opening_traces(reader), count;
    wk_trace *traces = wk_alloc(capacity, sizeof *traces);
    if (!traces)
        return WK_ERROR_MEMORY;
    wk_status status = wk_seismic_read(reader, 0, traces, NULL, capacity, &count);
    if (status == WK_OK)
        status = decide_geometry(reader, traces, count);
    wk_free(traces);
    return status;
}
