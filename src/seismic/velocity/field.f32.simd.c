#include "seismic/velocity/field.h"

#include "seismic/amplitudes.h"

enum { CHUNK = 2048 };

/* How many of the axis's samples lie before `time`. */
static int samples_before(wk_time_axis axis, double time)
{
    double count = ceil((time - axis.t0) / axis.dt);
    return count < 0 ? 0 : (int)WK_MIN(count, (double)axis.samples);
}

static void WK_NAME(sample_velocities)(const wk_velocity_function *function, wk_time_axis axis,
                                       float *velocities)
{
    int first = 0;
    for (size_t k = 0; k <= function->count && first < (int)axis.samples; k++) {
        wk_pick above = function->picks[k ? k - 1 : 0];
        wk_pick below = function->picks[WK_MIN(k, function->count - 1)];
        int end = k < function->count ? samples_before(axis, below.time) : (int)axis.samples;
        double slope = below.time > above.time
                           ? (below.velocity - above.velocity) / (below.time - above.time)
                           : 0;
        /* Picks less than a sample apart may give a rise that is no float. */
        float rise = end - first > 1 ? (float)(slope * axis.dt) : 0;
        float start = (float)(above.velocity + slope * (axis.t0 + axis.dt * first - above.time));
        for (int i = first; i < end; i += LANES) /* the next piece overwrites the excess */
            store_part(velocities, i, axis.samples,
                       v_to_real(v_lane_numbers() + (i - first)) * rise + start);
        first = end;
    }
}

static void WK_NAME(blend_velocities)(const wk_velocity_function *other, float share,
                                      wk_time_axis axis, float *velocities)
{
    for (size_t first = 0; first < axis.samples; first += CHUNK) {
        wk_time_axis part = {WK_MIN(CHUNK, axis.samples - first), axis.dt,
                             axis.t0 + (double)first * axis.dt};
        float others[CHUNK];
        WK_NAME(sample_velocities)(other, part, others);
        for (size_t i = 0; i < part.samples; i += LANES) {
            size_t lanes = WK_MIN(LANES, part.samples - i);
            vreal theirs = v_select(m_first(lanes), v_load_first(others + i, lanes), v_set(1));
            vreal ours = v_load_tail(velocities + first + i, lanes);
            ours *= theirs / v_sqrt((1 - share) * theirs * theirs + share * ours * ours);
            store_part(velocities + first, i, part.samples, ours);
        }
    }
}

static bool WK_NAME(are_positive_and_finite)(const float *velocities, size_t count)
{
    vmask good = m_first(LANES);
    for (size_t i = 0; i < count; i += LANES) {
        vreal next =
            i + LANES <= count ? v_load(velocities + i) : v_load_tail(velocities + i, count - i);
        good &= v_gt(next, v_set(0)) & v_lt(next, v_set(INFINITY));
    }
    return !m_any(m_not(good));
}

const wk_velocity_kernels WK_NAME(wk_velocity_kernels) = {
    WK_NAME(sample_velocities), WK_NAME(blend_velocities), WK_NAME(are_positive_and_finite)};
