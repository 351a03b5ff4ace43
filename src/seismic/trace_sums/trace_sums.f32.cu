/* Trace sums on the device. A block takes one tile of outputs in several trials, which share the
 * stretch of each trace that it stages. A thread takes a run of consecutive outputs, so each
 * sample that it loads and squares serves two of them. */
#include "gpu/device.h"
#include "seismic/trace_sums/shifts.h"
#include "seismic/trace_sums/staging.h"

enum { STAGED_TRACES = 4, STAGED_SAMPLES = 1024 };

GPU_KERNEL(trace_sums_find_fault, SUM_THREADS, sum_arguments, job)
{
    size_t i = gpu_thread();
    if (i < job.trials * job.shifts_per_trial &&
        fault_of_shift(job.shifts[i], job.traces.samples, job.sums.samples) != SHIFT_FITS)
        atomicMin(job.first_fault, (unsigned long long)i);
}

GPU_KERNEL(trace_sums_find_ranges, SUM_THREADS, sum_arguments, job)
{
    size_t x = gpu_thread() % job.traces.traces,
           first = gpu_thread() / job.traces.traces * SUM_TRIALS;
    shift_range range = {1 << 30, -(1 << 30)};
    for (size_t trial = first; trial < WK_MIN(first + SUM_TRIALS, job.trials); trial++) {
        wk_trace_shift shift = job.shifts[trial * job.shifts_per_trial + x];
        if (shift.first < shift.end) {
            range.least = WK_MIN(range.least, shift.shift);
            range.greatest = WK_MAX(range.greatest, shift.shift);
        }
    }
    if (first < job.trials)
        job.ranges[gpu_thread()] = range;
}

typedef struct {
    float sum[SUM_RUN], energy[SUM_RUN], use[SUM_RUN], count[SUM_RUN];
    float whole; /* traces that are live all along the tile, and so are left out of count */
} run_sums;

/* One trial's shift, as this tile sees it. */
typedef struct __attribute__((aligned(16))) {
    int staged_at; /* where the tile's first input is in the stage, or NOT_STAGED */
    float fraction;
    int first, end; /* within the tile */
} tile_shift;

enum { NOT_STAGED = -1 };

/* A sample is a pair: its amplitude and its use. */
GPU_INLINE void add_output(run_sums *run, int t, float w, float2 here, float2 next, bool live)
{
    float sum = fmaf(w, next.x, fmaf(1 - w, here.x, run->sum[t]));
    float energy = fmaf(w, next.x * next.x, fmaf(1 - w, here.x * here.x, run->energy[t]));
    float use = fmaf(w, next.y, fmaf(1 - w, here.y, run->use[t]));
    run->sum[t] = live ? sum : run->sum[t];
    run->energy[t] = live ? energy : run->energy[t];
    run->use[t] = live ? use : run->use[t];
}

GPU_INLINE void add_run(run_sums *run, tile_shift shift, const float2 *samples, bool whole)
{
    unsigned past_first = gpu_lane() * SUM_RUN - shift.first, length = shift.end - shift.first;
    UNROLL
    for (int t = 0; t < SUM_RUN; t++) {
        bool live = whole || past_first + t < length;
        add_output(run, t, shift.fraction, samples[t], samples[t + 1], live);
        if (live && !whole)
            run->count[t]++;
    }
    if (whole)
        run->whole++;
}

GPU_INLINE bool fits_stage(shift_range range)
{
    return range.least > range.greatest - (STAGED_SAMPLES - SUM_TILE);
}

GPU_INLINE tile_shift place_shift(wk_trace_shift shift, shift_range range, int tile)
{
    tile_shift placed = {NOT_STAGED, shift.fraction, 0, 0};
    if (shift.first >= shift.end)
        return placed;
    placed.staged_at = fits_stage(range) ? shift.shift - range.least : NOT_STAGED;
    placed.first = WK_MAX(shift.first - tile, 0);
    placed.end = WK_MIN(shift.end - tile, (int)SUM_TILE);
    return placed;
}

/* Stages the samples from `start` on, as `loaders` threads of which this is number `me`. What lies
 * outside the trace is left as it was, since no live output reads it. */
GPU_INLINE void stage(const sum_arguments *job, size_t x, int start, int length, float2 *staged,
                      int me, int loaders)
{
    enum { BATCH = 6 };
    int first = WK_MAX(start, 0) + me,
        left = WK_MIN(start + length, (int)job->traces.samples) - first;
    const float *amplitudes = job->traces.amplitudes + (x * job->traces.samples + first);
    const float *use = job->traces.use + (x * job->traces.samples + first);
    staged += first - start;
    for (; left > 0; left -= BATCH * loaders) {
        UNROLL /* so that the offsets are constants and the loads fly together */
            for (int i = 0; i < BATCH * loaders; i += loaders) if (i < left)
        {
            float2 sample = {__ldg(amplitudes + i), __ldg(use + i)};
            staged[i] = sample;
        }
        amplitudes += BATCH * loaders;
        use += BATCH * loaders;
        staged += BATCH * loaders;
    }
}

GPU_INLINE void add_staged(run_sums *run, tile_shift shift, const float2 *staged)
{
    if (shift.end - shift.first == SUM_TILE)
        add_run(run, shift, staged + gpu_lane() * SUM_RUN, true);
    else
        add_run(run, shift, staged + gpu_lane() * SUM_RUN, false);
}

/* Through shared memory, so that neighbouring lanes write neighbouring outputs. */
GPU_INLINE void write_run(const sum_arguments *job, float *array, size_t trial, int tile,
                          const float *run, float plus, float *exchange)
{
    __syncwarp();
    UNROLL
    for (int t = 0; t < SUM_RUN; t++)
        exchange[gpu_lane() * SUM_RUN + t] = run[t] + plus;
    __syncwarp();
    float *row = array + trial * job->sums.samples + tile;
    for (int t = gpu_lane(); t < WK_MIN((int)job->sums.samples - tile, SUM_TILE); t += WARP)
        row[t] = exchange[t] + (job->adds ? row[t] : 0);
}

/* Where a trace's shifts lie too far apart to share a stage, each warp stages its own stretch. */
GPU_INLINE void add_unshared(const sum_arguments *job, run_sums *run, const tile_shift *shifts,
                             size_t trial, unsigned first_trace, int tile, float2 *staged)
{
    for (int k = 0; k < STAGED_TRACES; k++) {
        if (shifts[k].first >= shifts[k].end || shifts[k].staged_at != NOT_STAGED)
            continue;
        int start = tile + job->shifts[trial * job->shifts_per_trial + first_trace + k].shift;
        stage(job, first_trace + k, start, SUM_TILE + 1, staged, gpu_lane(), WARP);
        __syncwarp();
        add_run(run, shifts[k], staged + gpu_lane() * SUM_RUN, false);
        __syncwarp();
    }
}

GPU_KERNEL(trace_sums, SUM_THREADS, sum_arguments, job)
{
    enum { LOADERS = SUM_THREADS / STAGED_TRACES };
    __shared__ float2 staged[STAGED_TRACES * STAGED_SAMPLES];
    __shared__ tile_shift block_shifts[SUM_TRIALS][STAGED_TRACES];
    tile_shift *shifts = block_shifts[gpu_warp()];
    float2 *own_stage = staged + gpu_warp() * (SUM_TILE + 1);
    unsigned tiles = (unsigned)wk_divide_up(job.sums.samples, SUM_TILE);
    unsigned traces = (unsigned)job.traces.traces, loaded = threadIdx.x / LOADERS;
    int tile = (int)(blockIdx.x % tiles) * SUM_TILE;
    size_t trial = (size_t)(blockIdx.x / tiles) * SUM_TRIALS + gpu_warp();
    const shift_range *ranges = job.ranges + (size_t)(blockIdx.x / tiles) * traces;

    run_sums run = {{0}, {0}, {0}, {0}, 0};
    for (unsigned first = 0; first < traces; first += STAGED_TRACES) {
        tile_shift mine = {0, 0, 0, 0};
        unsigned x = first + gpu_lane();
        if (gpu_lane() < STAGED_TRACES && x < traces && trial < job.trials)
            mine = place_shift(job.shifts[trial * job.shifts_per_trial + x], ranges[x], tile);
        if (gpu_lane() < STAGED_TRACES)
            shifts[gpu_lane()] = mine;
        shift_range range = ranges[WK_MIN(first + loaded, traces - 1)];
        if (first + loaded < traces && range.least <= range.greatest && fits_stage(range))
            stage(&job, first + loaded, tile + range.least,
                  SUM_TILE + 1 + range.greatest - range.least, staged + loaded * STAGED_SAMPLES,
                  (int)(threadIdx.x % LOADERS), LOADERS);
        __syncthreads();
        for (int k = 0; k < STAGED_TRACES; k++)
            if (shifts[k].first < shifts[k].end && shifts[k].staged_at != NOT_STAGED)
                add_staged(&run, shifts[k], staged + k * STAGED_SAMPLES + shifts[k].staged_at);
        if (__syncthreads_or(mine.first < mine.end && mine.staged_at == NOT_STAGED)) {
            add_unshared(&job, &run, shifts, trial, first, tile, own_stage);
            __syncthreads();
        }
    }
    if (trial >= job.trials)
        return;
    float *exchange = (float *)own_stage;
    write_run(&job, job.sums.sum, trial, tile, run.sum, 0, exchange);
    write_run(&job, job.sums.energy, trial, tile, run.energy, 0, exchange);
    write_run(&job, job.sums.use, trial, tile, run.use, 0, exchange);
    write_run(&job, job.sums.count, trial, tile, run.count, run.whole, exchange);
}
