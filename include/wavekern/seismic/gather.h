/* The arrays that the seismic functions read. */
#ifndef WAVEKERN_SEISMIC_GATHER_H
#define WAVEKERN_SEISMIC_GATHER_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sample positions are computed in float, which resolves 1/32 of a sample at this limit. It bounds
   both the samples in a trace and the start time counted in samples. */
#define WK_SEISMIC_MAX_SAMPLES 262144

/* Sample i lies at time t0 + i dt. */
typedef struct {
    size_t samples;
    double dt; /* from 1e-15 to 1e15 */
    double t0; /* may be negative */
} wk_time_axis;

/* The traces of one common midpoint. Amplitudes may have any scale. A sample that is NaN or
   infinite counts as zero, and zero means "no data": it does not add to the fold.

   Functions that take several gathers need the same number of samples in each. Everything else
   may differ, and a gather may be empty. */
typedef struct {
    const float *data;    /* trace k starts at data + k * stride */
    const float *offsets; /* source to receiver, one per trace, in any order and of either sign */
    size_t traces;
    size_t stride; /* in floats; 0 means axis.samples */
    wk_time_axis axis;
} wk_gather;

#ifdef __cplusplus
}
#endif

#endif
