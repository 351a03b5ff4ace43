/* Trace sums beside their definition as a literal loop. Times count live samples only. */
#include <string.h>

#include "cases.h"

enum { TRACES = 256, SAMPLES = 1500, TRIALS = 128, MAX_SHIFT = 250 };

typedef struct {
    wk_masked_traces traces;
    const wk_trace_shift *shifts;
    wk_trace_sums sums;
    wk_run run;
} sum_job;

static void run_ours(void *context)
{
    const sum_job *job = context;
    bench_check(wk_trace_sums_f32(&job->traces, job->shifts, &job->run, &job->sums, TRIALS));
}

static void run_literal(void *context)
{
    const sum_job *job = context;
    memset(job->sums.sum, 0, 4 * TRIALS * SAMPLES * sizeof(float));
    for (size_t trial = 0; trial < TRIALS; trial++) {
        float *sum = job->sums.sum + trial * SAMPLES, *energy = job->sums.energy + trial * SAMPLES;
        float *use = job->sums.use + trial * SAMPLES, *count = job->sums.count + trial * SAMPLES;
        for (size_t x = 0; x < TRACES; x++) {
            const float *a = job->traces.amplitudes + x * SAMPLES;
            const float *u = job->traces.use + x * SAMPLES;
            wk_trace_shift shift = job->shifts[trial * TRACES + x];
            float w = shift.fraction;
            for (int t = shift.first; t < shift.end; t++) {
                int i = shift.shift + t;
                sum[t] += (1 - w) * a[i] + w * a[i + 1];
                energy[t] += (1 - w) * a[i] * a[i] + w * a[i + 1] * a[i + 1];
                use[t] += (1 - w) * u[i] + w * u[i + 1];
                count[t] += 1;
            }
        }
    }
}

/* Shifts and mutes are random, which is harder on the caches than a moveout. */
void bench_trace_sums(int argc, char **argv)
{
    const char *title = "trace-sums-256x1500";
    if (!bench_wanted(argc, argv, title))
        return;
    float *data = bench_random_f32(2 * TRACES * SAMPLES, 0, 1);
    float *draws = bench_random_f32(2 * TRIALS * TRACES, 0, MAX_SHIFT);
    wk_trace_shift *shifts = bench_alloc(TRIALS * TRACES, sizeof *shifts);
    double live = 0;
    for (size_t i = 0; i < TRIALS * TRACES; i++) {
        int32_t shift = (int32_t)draws[2 * i];
        shifts[i] = (wk_trace_shift){shift, draws[2 * i] - (float)shift, (int32_t)draws[2 * i + 1],
                                     SAMPLES - 1 - shift};
        live += shifts[i].end - shifts[i].first;
    }
    size_t size = TRIALS * SAMPLES;
    float *out = bench_alloc(4 * size, sizeof(float));
    sum_job one = {{data, data + TRACES * SAMPLES, TRACES, SAMPLES},
                   shifts,
                   {out, out + size, out + 2 * size, out + 3 * size, SAMPLES},
                   {.threads = 1}};
    sum_job two = one;
    two.run.threads = 2;
    contender field[] = {{"one thread", run_ours, &one, 0},
                         {"two threads", run_ours, &two, 0},
                         {"literal loop", run_literal, &one, 0}};
    bench_race(field, 3, 9);
    bench_report(title, field, 3, live, "live sample");
    wk_free(data);
    wk_free(draws);
    wk_free(shifts);
    wk_free(out);
}
