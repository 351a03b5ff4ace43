/* The resampler's table, and its inner loop. */
#ifndef WK_COMPAT_IPP_RESAMPLE_H
#define WK_COMPAT_IPP_RESAMPLE_H

#include "core/dispatch.h"

struct wk_ipp_resampler {
    int steps; /* entries for each input sample */
    int last;
    float wing[]; /* from the centre to the last entry, which stands twice */
};

/* Output i is the filter's value at time start + i / factor, multiplied by the gain. */
typedef struct {
    const struct wk_ipp_resampler *table;
    double start, factor;
    float gain;
} resampling;

typedef struct {
    void (*run)(resampling r, const float *x, float *y, int count);
} resample_kernels;

WK_DECLARE_TABLES(resample_kernels, wk_resample_kernels_f32);

#endif
