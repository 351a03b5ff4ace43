/* The mathematics of a CRS search, as scalar C that device code can include too. Times are counted
 * in samples from time zero. */
#ifndef WK_SEISMIC_SURFACE_H
#define WK_SEISMIC_SURFACE_H

#include <math.h>

#include <wavekern/seismic/crs.h>

#include "core/common.h"

enum { WK_CRS_MIN_FOLD = 3 };

/* A trace, as every aperture sees it. */
typedef struct {
    double midpoint;
    float half_offset_squared;
    float top, bottom; /* the numbers of its first and last nonzero samples */
} wk_crs_trace;

/* The traces within one gather's aperture. */
typedef struct {
    double midpoint;
    size_t first, end;
} wk_crs_aperture;

/* What a search shares between its apertures. Each trace is stored scaled, `pitch` floats from the
 * next, with at least a window of zeros on each side. */
typedef struct {
    const float *data; /* the first sample of the first trace */
    size_t pitch;
    const wk_crs_trace *traces;
    const wk_crs_surface *trials;
    size_t trial_count;
    int samples, window;
    float start;      /* the time of the first sample */
    float rate;       /* samples a second */
    float mute_limit; /* the stretch mute squared, less one */
} wk_crs_problem;

WK_SHARED wk_crs_surface wk_crs_add(wk_crs_surface base, wk_crs_surface trial)
{
    wk_crs_surface sum = {base.slope + trial.slope, base.bend + trial.bend,
                          base.moveout + trial.moveout};
    return sum;
}

/* t^2 for a surface that is in samples, not seconds; NaN where the trace is muted. */
WK_SHARED float wk_crs_square(const wk_crs_problem *problem, wk_crs_surface surface, float time,
                              float distance, const wk_crs_trace *trace)
{
    float linear = fmaf(surface.slope, distance, time);
    float moveout = surface.moveout * trace->half_offset_squared;
    float square = fmaf(time, fmaf(surface.bend, distance * distance, moveout), linear * linear);
    return time > 0 && linear > 0 && moveout <= problem->mute_limit * time ? square : NAN;
}

/* `position` counts from the trace's first sample. */
WK_SHARED bool wk_crs_is_live(const wk_crs_trace *trace, float position)
{
    return position >= trace->top && position <= trace->bottom;
}

/* power is the stack's, and energy the traces', over the window. */
WK_SHARED float wk_crs_coherence(float power, float energy, float fold)
{
    return fold >= WK_CRS_MIN_FOLD && energy > 0 ? fminf(power / (fold * energy), 1) : 0;
}

#endif
