#include "seismic/trace_sums/trace_sums.h"

#include "core/parallel.h"
#include "gpu/gpu.h"
#include "seismic/trace_sums/shifts.h"

enum {
    MAX_SAMPLES = 1 << 29,     /* so that no sum of a sample number and a shift overflows */
    MAX_TRACES = 1 << 24,      /* they are counted in float */
    POINTS_PER_THREAD = 400000 /* about 40 microseconds of work */
};

wk_status wk_check_shift(wk_trace_shift shift, size_t index, const wk_masked_traces *traces,
                         const wk_trace_sums *sums)
{
    size_t trial = index / traces->traces, trace = index % traces->traces;
    switch (fault_of_shift(shift, (int64_t)traces->samples, (int64_t)sums->samples)) {
    case SHIFT_LEAVES_OUTPUT:
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the live range [%d, %d) leaves the %zu outputs",
                       trial, trace, shift.first, shift.end, sums->samples);
    case SHIFT_LEAVES_TRACE:
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the live range [%d, %d), shifted by %d, reads "
                       "outside the trace's %zu samples",
                       trial, trace, shift.first, shift.end, shift.shift, traces->samples);
    case SHIFT_BAD_FRACTION:
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the fraction is %g; it must be from 0 to 1", trial,
                       trace, shift.fraction);
    default:
        return WK_OK;
    }
}

wk_status wk_check_shifts(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                          const wk_trace_sums *sums, size_t trials)
{
    for (size_t i = 0; i < trials * traces->traces; i++)
        if (fault_of_shift(shifts[i], (int64_t)traces->samples, (int64_t)sums->samples) !=
            SHIFT_FITS)
            return wk_check_shift(shifts[i], i, traces, sums);
    return WK_OK;
}

typedef struct {
    const wk_masked_traces *traces;
    const wk_trace_shift *shifts;
    const wk_trace_sums *sums;
    size_t trials, tasks;
} sum_job;

static void sum_trials(void *context, size_t task, int thread)
{
    (void)thread;
    const sum_job *job = context;
    const wk_trace_sum_kernels *kernels = WK_TABLE(wk_trace_sum_kernels_f32);
    kernels->sum_trials(job->traces, job->shifts, job->sums, job->trials * task / job->tasks,
                        job->trials * (task + 1) / job->tasks);
}

static wk_status sum_on_cpu(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                            const wk_run *run, const wk_trace_sums *sums, size_t trials)
{
    size_t points = trials * traces->traces * sums->samples;
    int threads = wk_threads_for(run, WK_MIN(trials, points / POINTS_PER_THREAD));
    sum_job job = {traces, shifts, sums, trials,
                   wk_round_up(wk_divide_up(trials, WK_TRIALS_IN_CACHE), threads)};
    return wk_run_tasks(run, threads, job.tasks, sum_trials, &job);
}

wk_status wk_trace_sums_f32(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                            const wk_run *run, const wk_trace_sums *sums, size_t trials)
{
    static const wk_run default_run;
    run = run ? run : &default_run;
    WK_TRY(wk_check_run(run));
    if (traces->samples > MAX_SAMPLES || sums->samples > MAX_SAMPLES || traces->traces > MAX_TRACES)
        return wk_fail(WK_ERROR_ARGUMENT, "trace sums take at most %d traces of %d samples",
                       MAX_TRACES, MAX_SAMPLES);
    if (run->device == WK_DEVICE_CUDA)
        return WK_ON_CUDA(wk_trace_sums_cuda(traces, shifts, run, sums, trials));
    WK_TRY(wk_check_shifts(traces, shifts, sums, trials));
    if (trials == 0 || sums->samples == 0)
        return WK_OK;
    return sum_on_cpu(traces, shifts, run, sums, trials);
}
