/* A CRS search on the device. A thread takes one trial at one sample. The trials of a sample are
 * neighbours in a warp, since they read nearly the same windows, which samples need not do. */
#include "seismic/crs/device_search.h"
#include "seismic/device_samples.h"
#include "seismic/moveout.h"

enum { TAPS = 11 }; /* of a window, in registers at a time */

/* Preparation: a warp takes a trace. */

GPU_KERNEL(crs_find_peak, CRS_BLOCK, crs_arguments, job)
{
    size_t trace = gpu_thread() / WARP;
    if (trace < job.trace_count)
        raise_peak(job.sources[trace], job.problem.samples, job.peak_bits);
}

GPU_INLINE float scale_of(const crs_arguments *job)
{
    return wk_amplitude_scale(__uint_as_float(*job->peak_bits));
}

/* The margins are zero already. */
GPU_KERNEL(crs_store_traces, CRS_BLOCK, crs_arguments, job)
{
    size_t trace = gpu_thread() / WARP;
    if (trace >= job.trace_count)
        return;
    float *row = (float *)job.problem.data + trace * job.problem.pitch, scale = scale_of(&job);
    float top = INFINITY, bottom = -1;
    for (int i = gpu_lane(); i < job.problem.samples; i += WARP) {
        float sample = row[i] = finite_or_zero(job.sources[trace][i]) * scale;
        top = sample != 0 ? fminf(top, (float)i) : top;
        bottom = sample != 0 ? (float)i : bottom;
    }
    UNROLL
    for (int distance = 1; distance < WARP; distance *= 2) {
        top = fminf(top, __shfl_xor_sync(ALL_LANES, top, distance));
        bottom = fmaxf(bottom, __shfl_xor_sync(ALL_LANES, bottom, distance));
    }
    if (gpu_lane() == 0) {
        ((wk_crs_trace *)job.problem.traces)[trace].top = top;
        ((wk_crs_trace *)job.problem.traces)[trace].bottom = bottom;
    }
}

/* A thread takes one trace of one aperture. */
GPU_KERNEL(crs_list_neighbours, CRS_BLOCK, crs_arguments, job)
{
    if (gpu_thread() >= job.aperture_count * job.widest)
        return;
    wk_crs_aperture aperture = job.apertures[gpu_thread() / job.widest];
    size_t index = aperture.first + gpu_thread() % job.widest;
    if (index >= aperture.end)
        return;
    wk_crs_trace trace = job.problem.traces[index];
    crs_neighbour seen = {(float)(trace.midpoint - aperture.midpoint), trace.half_offset_squared,
                          trace.top, trace.bottom};
    job.neighbours[gpu_thread()] = seen;
}

/* The search. */

typedef struct {
    float sums[TAPS], energy, fold;
} moments;

/* Sums `taps` samples of the window, from `first` on. (1 - f) a + f b is taken as (1 - f) times
 * a + b f / (1 - f), which saves one operation in four. */
GPU_INLINE moments sum_windows(const crs_arguments *job, size_t gather, wk_crs_surface surface,
                               float time, int first, int taps)
{
    const wk_crs_problem *problem = &job->problem;
    const wk_crs_aperture *aperture = &job->apertures[gather];
    moments total = {{0}, 0, 0};
    const float *row =
        problem->data + aperture->first * problem->pitch + first - problem->window / 2;
    const crs_neighbour *at = job->neighbours + gather * job->widest;
    unsigned count = (unsigned)(aperture->end - aperture->first);
    for (; count > 0; count--, at++, row += problem->pitch) {
        crs_neighbour seen = *at;
        wk_crs_trace trace = {0, seen.half_offset_squared, seen.top, seen.bottom};
        float square = wk_crs_square(problem, surface, time, seen.distance, &trace);
        float position = gpu_quick_sqrt(square) - problem->start;
        if (!wk_crs_is_live(&trace, position))
            continue;
        int left = (int)position;
        float fraction = position - (float)left, rest = 1 - fraction;
        float ratio = fraction * gpu_quick_reciprocal(rest), energy = 0, sample = __ldg(row + left);
        UNROLL
        for (int j = 0; j < TAPS; j++) {
            float next = __ldg(row + left + j + 1),
                  value = j < taps ? fmaf(ratio, next, sample) : 0;
            total.sums[j] = fmaf(rest, value, total.sums[j]);
            energy = fmaf(value, value, energy);
            sample = next;
        }
        total.energy = fmaf(rest * rest, energy, total.energy);
        total.fold += 1;
    }
    return total;
}

GPU_KERNEL(crs_try_surfaces, CRS_BLOCK, crs_arguments, job)
{
    const wk_crs_problem *problem = &job.problem;
    size_t cell = gpu_thread() / problem->trial_count;
    if (cell >= job.cells || (job.state.wanted && !job.state.wanted[cell]))
        return;
    wk_crs_surface surface =
        wk_crs_add(job.state.surfaces[cell], problem->trials[gpu_thread() % problem->trial_count]);
    surface.slope *= problem->rate;
    surface.bend *= problem->rate;
    surface.moveout *= problem->rate;
    size_t gather = cell / problem->samples;
    float time = problem->start + (float)(cell % problem->samples);
    float power = 0, energy = 0, fold = 0, centre = 0;
    for (int first = 0; first < problem->window; first += TAPS) {
        int taps = problem->window - first;
        moments part = taps >= TAPS ? sum_windows(&job, gather, surface, time, first, TAPS)
                                    : sum_windows(&job, gather, surface, time, first, taps);
        UNROLL
        for (int j = 0; j < TAPS; j++) {
            power = fmaf(part.sums[j], part.sums[j], power);
            centre = first + j == problem->window / 2 ? part.sums[j] : centre;
        }
        energy += part.energy;
        fold = part.fold;
    }
    float2 measures = {wk_crs_coherence(power, energy, fold), centre / fmaxf(fold, 1)};
    ((float2 *)job.measures)[gpu_thread()] = measures;
}

GPU_KERNEL(crs_keep_best, CRS_BLOCK, crs_arguments, job)
{
    size_t cell = gpu_thread(), best = 0;
    if (cell >= job.cells || (job.state.wanted && !job.state.wanted[cell]))
        return;
    const float2 *measures = (const float2 *)job.measures + cell * job.problem.trial_count;
    for (size_t trial = 1; trial < job.problem.trial_count; trial++)
        best = measures[trial].x > measures[best].x ? trial : best;
    job.state.surfaces[cell] = wk_crs_add(job.state.surfaces[cell], job.problem.trials[best]);
    job.state.coherence[cell] = measures[best].x;
    job.state.stack[cell] = measures[best].y / scale_of(&job);
}
