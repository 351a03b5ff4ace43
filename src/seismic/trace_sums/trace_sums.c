#include "seismic/trace_sums/trace_sums.h"

#include "core/parallel.h"

enum {
    MAX_SAMPLES = 1 << 30,     /* so that no sum of a sample number and a shift overflows */
    MAX_TRACES = 1 << 24,      /* they are counted in float */
    POINTS_PER_THREAD = 400000 /* about 40 microseconds of work */
};

static wk_status check_shift(wk_trace_shift shift, size_t trial, size_t trace, int64_t inputs,
                             int64_t outputs)
{
    if (shift.end <= shift.first)
        return WK_OK;
    if (shift.first < 0 || shift.end > outputs)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the live range [%d, %d) leaves the %lld outputs",
                       trial, trace, shift.first, shift.end, (long long)outputs);
    if ((int64_t)shift.first + shift.shift < 0 || (int64_t)shift.end + shift.shift >= inputs)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the live range [%d, %d), shifted by %d, reads "
                       "outside the trace's %lld samples",
                       trial, trace, shift.first, shift.end, shift.shift, (long long)inputs);
    if (!(shift.fraction >= 0 && shift.fraction <= 1))
        return wk_fail(WK_ERROR_ARGUMENT,
                       "trial %zu, trace %zu: the fraction is %g; it must be from 0 to 1", trial,
                       trace, shift.fraction);
    return WK_OK;
}

static wk_status check_arguments(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                                 const wk_trace_sums *sums, size_t trials)
{
    if (traces->samples > MAX_SAMPLES || sums->samples > MAX_SAMPLES || traces->traces > MAX_TRACES)
        return wk_fail(WK_ERROR_ARGUMENT, "trace sums take at most %d traces of %d samples",
                       MAX_TRACES, MAX_SAMPLES);
    for (size_t trial = 0; trial < trials; trial++)
        for (size_t trace = 0; trace < traces->traces; trace++)
            WK_TRY(check_shift(*shifts++, trial, trace, (int64_t)traces->samples,
                               (int64_t)sums->samples));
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
    WK_TRY(check_arguments(traces, shifts, sums, trials));
    if (trials == 0 || sums->samples == 0)
        return WK_OK;
    if (run->device == WK_DEVICE_CUDA)
        return wk_fail(WK_ERROR_UNSUPPORTED, "trace sums have no CUDA kernel in this build");
    return sum_on_cpu(traces, shifts, run, sums, trials);
}
