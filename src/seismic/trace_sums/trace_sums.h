/* Between the driver of the trace sums and its kernel. */
#ifndef WK_SEISMIC_TRACE_SUMS_INTERNAL_H
#define WK_SEISMIC_TRACE_SUMS_INTERNAL_H

#include <wavekern/seismic/trace_sums.h>

#include "core/dispatch.h"

enum { WK_TRIALS_IN_CACHE = 48 };

typedef struct {
    /* Takes at most WK_TRIALS_IN_CACHE trials. */
    void (*sum_trials)(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                       const wk_trace_sums *sums, size_t first_trial, size_t end_trial);
    bool (*has_faint_squares)(const float *amplitudes, size_t count);
    void (*scale_all)(const float *values, float scale, float *scaled, size_t count);
} wk_trace_sum_kernels;

WK_DECLARE_TABLES(wk_trace_sum_kernels, wk_trace_sum_kernels_f32);

/* `index` is the shift's place among all trials and traces. */
wk_status wk_check_shift(wk_trace_shift shift, size_t index, const wk_masked_traces *traces,
                         const wk_trace_sums *sums);
wk_status wk_check_shifts(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                          const wk_trace_sums *sums, size_t trials);

wk_status wk_trace_sums_cuda(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                             const wk_run *run, const wk_trace_sums *sums, size_t trials);

#endif
