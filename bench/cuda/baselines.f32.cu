/* The kernels that a user would write first. Their loads go through the texture cache. */
#include "baselines.h"
#include "gpu/device.h"

/* A thread for each output sample. */
GPU_KERNEL(plain_trace_sums, BASELINE_THREADS, sum_job, job)
{
    size_t trial = gpu_thread() / job.sums.samples;
    int t = (int)(gpu_thread() % job.sums.samples);
    if (trial >= job.trials)
        return;
    float sum = 0, energy = 0, use = 0, count = 0;
    for (size_t x = 0; x < job.traces.traces; x++) {
        wk_trace_shift shift = job.shifts[trial * job.traces.traces + x];
        if (t < shift.first || t >= shift.end)
            continue;
        size_t i = x * job.traces.samples + t + shift.shift;
        float w = shift.fraction, a = __ldg(job.traces.amplitudes + i),
              b = __ldg(job.traces.amplitudes + i + 1);
        sum = fmaf(w, b, fmaf(1 - w, a, sum));
        energy = fmaf(w, b * b, fmaf(1 - w, a * a, energy));
        use = fmaf(w, __ldg(job.traces.use + i + 1), fmaf(1 - w, __ldg(job.traces.use + i), use));
        count++;
    }
    job.sums.sum[gpu_thread()] = sum;
    job.sums.energy[gpu_thread()] = energy;
    job.sums.use[gpu_thread()] = use;
    job.sums.count[gpu_thread()] = count;
}

/* A thread for each sample of each velocity of each gather. */
GPU_KERNEL(plain_semblance, BASELINE_THREADS, plain_scan, job)
{
    size_t row = gpu_thread() / job.samples, gather = row / job.velocity_count;
    if (gather >= job.gathers)
        return;
    float time = (float)(gpu_thread() % job.samples), sum = 0, energy = 0, fold = 0;
    float per_offset = 1 / (job.velocities[row % job.velocity_count] * job.dt);
    for (size_t x = gather * job.traces; x < (gather + 1) * job.traces; x++) {
        float lag = job.offsets[x] * per_offset, t = sqrtf(fmaf(lag, lag, time * time));
        if (t > 1.5F * time || t >= (float)(job.samples - 1))
            continue;
        const float *pair = job.data + x * job.samples + (int)t;
        float value = fmaf(t - floorf(t), __ldg(pair + 1) - __ldg(pair), __ldg(pair));
        sum += value;
        energy = fmaf(value, value, energy);
        fold += value != 0 ? 1.0F : 0.0F;
    }
    job.coherence[gpu_thread()] = energy > 0 ? sum * sum / (fold * energy) : 0;
}

GPU_KERNEL(plain_crs_coherence, BASELINE_THREADS, plain_crs, job)
{
    enum { WINDOW = 11, HALF = WINDOW / 2 };
    unsigned i = gpu_thread() % job.samples, panel = gpu_thread() / job.samples,
             k = panel / job.trial_count;
    if (k >= job.results)
        return;
    wk_crs_surface base = job.surfaces[k * job.samples + i],
                   trial = job.trials[panel % job.trial_count];
    float time = (float)i * job.dt, rate = 1 / job.dt, sums[WINDOW] = {0}, energy = 0, fold = 0,
          power = 0;
    for (unsigned g = 0; g <= 2 * job.reach; g++) {
        float m = ((float)g - (float)job.reach) * job.spacing,
              linear = fmaf(base.slope + trial.slope, m, time);
        float square = fmaf(time * (base.bend + trial.bend), m * m, linear * linear);
        for (unsigned x = (k + g) * job.fold; x < (k + g + 1) * job.fold; x++) {
            float h = job.offsets[x] / 2, moveout = (base.moveout + trial.moveout) * h * h;
            float position = sqrtf(fmaf(time, moveout, square)) * rate;
            if (moveout > 1.25F * time ||
                !(position >= HALF && position < (float)(job.samples - 1 - HALF)))
                continue;
            const float *window = job.data + (size_t)x * job.samples + (int)position - HALF;
            float fraction = position - floorf(position);
            for (int j = 0; j < WINDOW; j++) {
                float value =
                    fmaf(fraction, __ldg(window + j + 1) - __ldg(window + j), __ldg(window + j));
                sums[j] += value;
                energy = fmaf(value, value, energy);
            }
            fold += 1;
        }
    }
    for (int j = 0; j < WINDOW; j++)
        power = fmaf(sums[j], sums[j], power);
    job.coherence[gpu_thread()] = energy > 0 ? power / (fold * energy) : 0;
}

/* A block for each sample, with atomic additions. */
GPU_INLINE void plain_convolve(const grid_workload *job, bool degrid)
{
    int side = (int)job->shape.kernel_width;
    wk_grid_position at = job->positions[blockIdx.x];
    wk_cf32 *value = job->values + blockIdx.x;
    float2 sum = {0, 0};
    for (int point = (int)threadIdx.x; point < side * side; point += BASELINE_THREADS) {
        float2 k = __ldg((const float2 *)job->kernels + (size_t)at.kernel * side * side + point);
        float2 *cell = (float2 *)job->grid + (at.y + point / side) * job->shape.grid_width + at.x +
                       point % side;
        float2 z = __ldg(degrid ? cell : (float2 *)value);
        sum.x = fmaf(z.x, k.x, fmaf(-z.y, k.y, degrid ? sum.x : 0));
        sum.y = fmaf(z.x, k.y, fmaf(z.y, k.x, degrid ? sum.y : 0));
        if (!degrid) {
            atomicAdd(&cell->x, sum.x);
            atomicAdd(&cell->y, sum.y);
        }
    }
    for (int distance = 1; degrid && distance < WARP; distance *= 2) {
        sum.x += __shfl_xor_sync(ALL_LANES, sum.x, distance);
        sum.y += __shfl_xor_sync(ALL_LANES, sum.y, distance);
    }
    if (degrid && gpu_lane() == 0) {
        atomicAdd(&value->re, sum.x);
        atomicAdd(&value->im, sum.y);
    }
}

GPU_KERNEL(plain_grid_atomics, BASELINE_THREADS, grid_workload, job)
{
    plain_convolve(&job, false);
}

GPU_KERNEL(plain_degrid_blocks, BASELINE_THREADS, grid_workload, job)
{
    plain_convolve(&job, true);
}
