/* The arguments of the plain kernels. */
#ifndef WK_BENCH_CUDA_BASELINES_H
#define WK_BENCH_CUDA_BASELINES_H

#include <wavekern/seismic/crs.h>
#include <wavekern/seismic/trace_sums.h>

#include "../grid/workload.h"

enum { BASELINE_THREADS = 256 };

typedef struct {
    wk_masked_traces traces;
    const wk_trace_shift *shifts;
    wk_trace_sums sums;
    size_t trials;
} sum_job;

typedef struct {
    const float *data, *offsets, *velocities; /* every gather has the same shape */
    unsigned gathers, traces, samples, velocity_count;
    float dt;
    float *coherence; /* of single samples: the plain kernel is spared the windows */
} plain_scan;

typedef struct {
    const float *data, *offsets;                         /* gathers of one shape, evenly spaced */
    unsigned results, reach, fold, samples, trial_count; /* `reach` more gathers lie on each side */
    float dt, spacing;
    const wk_crs_surface *surfaces, *trials;
    float *coherence; /* [results][trials][samples]: the plain kernel is spared the choice */
} plain_crs;

#endif
