/* The arguments of the device kernels of the trace sums. */
#ifndef WK_SEISMIC_TRACE_SUMS_STAGING_H
#define WK_SEISMIC_TRACE_SUMS_STAGING_H

#include <wavekern/seismic/trace_sums.h>

enum {
    SUM_TRIALS = 8, /* in a block, one to a warp */
    SUM_THREADS = 32 * SUM_TRIALS,
    SUM_RUN = 13, /* consecutive outputs of a thread; odd, so that lanes meet in no bank */
    SUM_TILE = 32 * SUM_RUN
};

/* The least and the greatest shift of one trace, over a block's trials in which it is live. */
typedef struct __attribute__((aligned(8))) {
    int32_t least, greatest;
} shift_range;

typedef struct {
    wk_masked_traces traces;      /* those that are on the card */
    const wk_trace_shift *shifts; /* of the first of them, in the first trial */
    size_t shifts_per_trial, trials;
    wk_trace_sums sums;
    bool adds;           /* to the sums of earlier traces */
    shift_range *ranges; /* [blocks of trials][traces] */
    unsigned long long *first_fault;
} sum_arguments;

#endif
