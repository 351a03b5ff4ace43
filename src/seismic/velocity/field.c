/* From picks to a velocity at every sample, and from RMS to interval velocity. */
#include <math.h>

#include <wavekern/seismic/velocity.h>

#include "seismic/gathers.h"

enum { CHUNK = 1024 };

static wk_status check_function(const wk_velocity_function *function)
{
    if (function->count == 0)
        return wk_fail(WK_ERROR_ARGUMENT, "cdp %g has no picks", function->cdp);
    for (size_t i = 0; i < function->count; i++) {
        wk_pick pick = function->picks[i];
        if (!isfinite(pick.time) || (i > 0 && pick.time <= function->picks[i - 1].time))
            return wk_fail(WK_ERROR_ARGUMENT, "cdp %g: the pick at %g s is out of order",
                           function->cdp, pick.time);
        if (!(pick.velocity >= 1e-9 && pick.velocity <= 1e9))
            return wk_fail(WK_ERROR_ARGUMENT,
                           "cdp %g: the velocity at %g s is %g; it must be from 1e-9 to 1e9",
                           function->cdp, pick.time, pick.velocity);
    }
    return WK_OK;
}

/* How many of the axis's samples lie before `time`. */
static int samples_before(wk_time_axis axis, double time)
{
    double count = ceil((time - axis.t0) / axis.dt);
    return count < 0 ? 0 : (int)WK_MIN(count, (double)axis.samples);
}

static void sample_function(const wk_velocity_function *function, wk_time_axis axis,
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
        double at_start = above.velocity + slope * (axis.t0 - above.time), rise = slope * axis.dt;
#pragma omp simd
        for (int i = first; i < end; i++)
            velocities[i] = (float)(at_start + rise * i);
        first = end;
    }
}

/* Moves 1 / v^2 a share of the way to the other function's. */
static void blend_function(const wk_velocity_function *other, float share, wk_time_axis axis,
                           float *velocities)
{
    for (size_t first = 0; first < axis.samples; first += CHUNK) {
        wk_time_axis part = {WK_MIN(CHUNK, axis.samples - first), axis.dt,
                             axis.t0 + (double)first * axis.dt};
        float theirs[CHUNK], *ours = velocities + first;
        sample_function(other, part, theirs);
#pragma omp simd
        for (size_t i = 0; i < part.samples; i++)
            ours[i] *=
                theirs[i] / sqrtf((1 - share) * theirs[i] * theirs[i] + share * ours[i] * ours[i]);
    }
}

wk_status wk_velocity_at_f32(const wk_velocity_function *functions, size_t function_count,
                             double cdp, wk_time_axis axis, float *velocities)
{
    WK_TRY(wk_check_time_axis(axis));
    if (function_count == 0)
        return wk_fail(WK_ERROR_ARGUMENT, "there is no velocity function");
    size_t left = 0, right = function_count - 1;
    while (right - left > 1) {
        size_t middle = (left + right) / 2;
        *(functions[middle].cdp <= cdp ? &left : &right) = middle;
    }
    double from = functions[left].cdp, to = functions[right].cdp;
    if (isnan(cdp) || (left < right && !(from < to && isfinite(to - from))))
        return wk_fail(WK_ERROR_ARGUMENT, "cannot place cdp %g between functions at %g and then %g",
                       cdp, from, to);
    WK_TRY(check_function(&functions[left]));
    WK_TRY(check_function(&functions[right]));
    sample_function(&functions[cdp < to ? left : right], axis, velocities);
    if (cdp > from && cdp < to)
        blend_function(&functions[right], (float)((cdp - from) / (to - from)), axis, velocities);
    return WK_OK;
}

wk_status wk_interval_velocity_f32(const float *rms, wk_time_axis axis, float *interval)
{
    WK_TRY(wk_check_time_axis(axis));
    WK_TRY(wk_check_velocities(rms, axis.samples));
    double time_above = 0, moment_above = 0;
    for (size_t i = 0; i < axis.samples; i++) {
        double time = fmax(axis.t0 + (double)i * axis.dt, 0), moment = time * rms[i] * rms[i];
        if (i == 0 || time == 0)
            interval[i] = rms[i];
        else if (moment > moment_above)
            interval[i] = (float)sqrt((moment - moment_above) / (time - time_above));
        else
            interval[i] = interval[i - 1];
        time_above = time;
        moment_above = moment;
    }
    return WK_OK;
}
