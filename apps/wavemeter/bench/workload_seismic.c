/* Trace sums and semblance. Only live samples count as elements, since muted ones need no work. */
#include <math.h>

#include <wavekern/seismic.h>

#include "workload.h"

enum { SAMPLES = 1500 };
static const value_range amplitudes = {-1, 1};

enum { SUMMED_TRACES = 256, TRIALS = 64, MAX_SHIFT = 250 };

typedef struct {
    wk_masked_traces traces;
    wk_trace_shift shifts[TRIALS * SUMMED_TRACES];
    wk_trace_sums sums;
} sums_arguments;

static wk_status sum_traces(void *context)
{
    const sums_arguments *given = context;
    return wk_trace_sums_f32(&given->traces, given->shifts, NULL, &given->sums, TRIALS);
}

workload trace_sums_workload(void)
{
    const size_t inputs = SUMMED_TRACES * SAMPLES, outputs = TRIALS * SAMPLES;
    workload work = {.element = "trial x live sample", .call = sum_traces};
    array_pool *pool = &work.pool;
    sums_arguments *given = work.arguments = pool_array(pool, 1, sizeof *given);
    given->traces =
        (wk_masked_traces){pool_random_array(pool, inputs, sizeof(float), amplitudes),
                           pool_random_array(pool, inputs, sizeof(float), (value_range){1, 1}),
                           SUMMED_TRACES, SAMPLES};
    float *sums = pool_array(pool, 4 * outputs, sizeof(float));
    given->sums =
        (wk_trace_sums){sums, sums + outputs, sums + 2 * outputs, sums + 3 * outputs, SAMPLES};
    for (size_t i = 0; i < COUNT_OF(given->shifts); i++) {
        const double shift = pool_random(pool, (value_range){0, MAX_SHIFT});
        const int32_t whole = (int32_t)shift, live = SAMPLES - 1 - whole;
        given->shifts[i] = (wk_trace_shift){whole, (float)(shift - whole), 0, live};
        work.elements += live;
    }
    /* Each of the three interpolated sums takes two multiply-adds. */
    work.flops = 12 * work.elements;
    work.bytes_read = (double)(2 * inputs * sizeof(float) + sizeof given->shifts);
    work.bytes_written = (double)(4 * outputs * sizeof(float));
    work.footprint = (size_t)(work.bytes_read + work.bytes_written);
    return work;
}

enum { GATHERS = 4, FOLD = 60, VELOCITIES = 100 };

typedef struct {
    wk_gather gathers[GATHERS];
    float offsets[GATHERS][FOLD], velocities[VELOCITIES];
    wk_semblance_options options;
    float *spectra;
} scan_arguments;

static wk_status scan_velocities(void *context)
{
    const scan_arguments *given = context;
    return wk_semblance_f32(given->gathers, &given->options, given->spectra, GATHERS);
}

/* Those zero-offset times T for which t = hypot(T, delay) is on the trace and t / T is in the
 * mute. */
static double live_samples(double delay_in_samples, double stretch_mute)
{
    const double squared = delay_in_samples * delay_in_samples;
    const double first = sqrt(squared / (stretch_mute * stretch_mute - 1));
    const double last = sqrt(fmax((SAMPLES - 1.0) * (SAMPLES - 1.0) - squared, 0));
    return fmax(floor(last) - ceil(first) + 1, 0);
}

workload semblance_workload(void)
{
    const wk_time_axis axis = {.samples = SAMPLES, .dt = 0.004};
    workload work = {.element = "velocity x live sample", .call = scan_velocities};
    array_pool *pool = &work.pool;
    scan_arguments *given = work.arguments = pool_array(pool, 1, sizeof *given);
    for (int v = 0; v < VELOCITIES; v++)
        given->velocities[v] = 1500 + 30 * (float)v;
    given->options = wk_semblance_defaults();
    given->options.velocities = given->velocities;
    given->options.velocity_count = VELOCITIES;
    for (int g = 0; g < GATHERS; g++) {
        given->gathers[g] =
            (wk_gather){.data = pool_random_array(pool, FOLD * SAMPLES, sizeof(float), amplitudes),
                        .offsets = given->offsets[g],
                        .traces = FOLD,
                        .axis = axis};
        for (int k = 0; k < FOLD; k++) {
            const float offset = given->offsets[g][k] =
                (float)pool_random(pool, (value_range){100, 3000});
            for (int v = 0; v < VELOCITIES; v++)
                work.elements += live_samples(offset / given->velocities[v] / axis.dt,
                                              given->options.stretch_mute);
        }
    }
    const size_t outputs =
        GATHERS * VELOCITIES * wk_semblance_samples(SAMPLES, given->options.step);
    given->spectra = pool_array(pool, outputs, sizeof(float));
    /* The time takes 2, its fraction 1, the interpolation 3, and the sums of a and a^2 take 3. */
    work.flops = 9 * work.elements;
    work.bytes_read = GATHERS * FOLD * SAMPLES * sizeof(float);
    work.bytes_written = (double)(outputs * sizeof(float));
    work.footprint = (size_t)(work.bytes_read + work.bytes_written);
    return work;
}
