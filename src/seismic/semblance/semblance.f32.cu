/* Velocity scans on the device. A block takes a few velocities of one gather, tile by tile down
 * the time axis. A thread takes one sample at all of them. */
#include "seismic/device_samples.h"
#include "seismic/semblance/lines.h"

/* Preparation: a warp takes a trace. */

GPU_INLINE const float *trace_data(const scan_arguments *job, size_t trace)
{
    const device_gather *gather = &job->gathers[job->traces[trace].gather];
    return gather->data + (trace - gather->first_trace) * gather->stride;
}

GPU_KERNEL(semblance_find_peaks, SCAN_BLOCK, scan_arguments, job)
{
    size_t trace = gpu_thread() / WARP;
    if (trace < job.trace_count)
        raise_peak(trace_data(&job, trace), job.samples,
                   &job.gathers[job.traces[trace].gather].peak_bits);
}

GPU_KERNEL(semblance_make_lines, SCAN_BLOCK, scan_arguments, job)
{
    size_t trace = gpu_thread() / WARP;
    if (trace >= job.trace_count)
        return;
    const float *data = trace_data(&job, trace);
    float scale =
        wk_amplitude_scale(__uint_as_float(job.gathers[job.traces[trace].gather].peak_bits));
    int last = job.samples - 1;
    for (int k = gpu_lane(); k <= last; k += WARP) {
        float here = k < last ? finite_or_zero(data[k]) * scale : 0;
        float slope = k < last ? finite_or_zero(data[k + 1]) * scale - here : 0;
        float2 line = {fmaf(-slope, (float)k, here), slope * (float)last};
        ((float2 *)job.lines)[trace * job.samples + k] = line;
    }
}

/* The scan. */

typedef struct {
    float sum, energy, fold;
    float trend, trend_squares, trend_product; /* for AB semblance alone */
} moments;

/* Constants, so that each combination compiles to its own loop. */
typedef struct {
    bool has_eta, fits_trend;
} variant;

/* What stays the same while a thread goes through the traces. */
typedef struct {
    float sloths[SCAN_VELOCITIES], least_sloth, most_sloth, eta;
    float time, mute_limit;    /* of the thread's sample */
    float u_per_time, u_start; /* u = t u_per_time + u_start */
    unsigned last;
} curves;

/* A time past the trace's end saturates to its last line, which is zero. */
GPU_INLINE float amplitude_at(const curves *c, const float2 *lines, float time)
{
    float u = __saturatef(fmaf(time, c->u_per_time, c->u_start));
    float2 line = __ldg(lines + gpu_floor_product(u, c->last));
    return fmaf(line.y, u, line.x);
}

GPU_INLINE void add_trace(moments *sums, const curves *c, device_trace trace, const float2 *lines,
                          variant kind, bool some_muted)
{
    float square = fmaf(c->time, c->time, trace.terms.quartic);
    UNROLL
    for (int v = 0; v < SCAN_VELOCITIES; v++) {
        float moveout = wk_moveout(trace.terms, c->sloths[v]);
        float time = kind.has_eta
                         ? wk_traveltime(c->time, moveout, c->eta)
                         : gpu_quick_sqrt(fmaf(trace.terms.quadratic, c->sloths[v], square));
        bool muted = some_muted && !(moveout >= 0 && moveout < c->mute_limit);
        float amplitude = amplitude_at(c, lines, muted ? INFINITY : time);
        float live = amplitude != 0 ? 1.0F : 0.0F;
        sums[v].sum += amplitude;
        sums[v].energy = fmaf(amplitude, amplitude, sums[v].energy);
        sums[v].fold += live;
        if (kind.fits_trend) {
            sums[v].trend = fmaf(live, trace.trend, sums[v].trend);
            sums[v].trend_squares = fmaf(live, trace.trend * trace.trend, sums[v].trend_squares);
            sums[v].trend_product = fmaf(amplitude, trace.trend, sums[v].trend_product);
        }
    }
}

/* What a sample adds above and below the line of the coherence. */
GPU_INLINE float2 ratio_of(const moments *m, float min_fold, variant kind)
{
    float2 ratio = {m->sum * m->sum, m->fold * m->energy}, nothing = {0, 0};
    float covariance = m->fold * m->trend_product - m->trend * m->sum;
    float variance = m->fold * m->trend_squares - m->trend * m->trend;
    if (kind.fits_trend && variance > WK_LEAST_OFFSET_SPREAD * m->fold * m->trend_squares)
        ratio.x += covariance * (covariance / variance);
    return m->fold >= min_fold ? ratio : nothing;
}

GPU_INLINE void sum_traces(const scan_arguments *job, const device_gather *gather, const curves *c,
                           moments *sums, variant kind)
{
    const device_trace *trace = job->traces + gather->first_trace, *end = trace + gather->traces;
    const float2 *lines = (const float2 *)job->lines + gather->first_trace * job->samples;
    /* Beyond this moveout the sample is muted or, on a hyperbola, past the trace's end. */
    float end_time = gather->start + (float)job->samples;
    float useful = kind.has_eta ? c->mute_limit
                                : fminf(c->mute_limit, end_time * end_time - c->time * c->time);
    for (; trace < end; trace++, lines += job->samples) {
        float least = wk_moveout(trace->terms, c->least_sloth);
        if (!(least < useful))
            continue;
        if (least >= 0 && wk_moveout(trace->terms, c->most_sloth) < c->mute_limit)
            add_trace(sums, c, *trace, lines, kind, false);
        else
            add_trace(sums, c, *trace, lines, kind, true);
    }
}

/* Adds the ratios of the tile that starts at sample `tile` to every window that holds some. */
GPU_INLINE void add_to_windows(const scan_arguments *job, const float2 *ratios, int tile,
                               size_t row)
{
    int last = WK_MIN(tile + SCAN_BLOCK, job->samples) - 1;
    int first_output = (int)wk_divide_up(WK_MAX(tile - job->after, 0), job->step);
    int last_output = WK_MIN((last + job->before) / job->step, job->outputs - 1);
    for (int output = first_output + gpu_lane(); output <= last_output; output += WARP) {
        int from = WK_MAX(output * job->step - job->before, 0);
        int to = WK_MIN(output * job->step + job->after, job->samples - 1);
        float2 *unfinished = (float2 *)job->unfinished + row * job->outputs + output,
               total = {0, 0};
        if (from < tile)
            total = *unfinished;
        for (int i = WK_MAX(from, tile); i <= WK_MIN(to, last); i++) {
            total.x += ratios[i - tile].x;
            total.y += ratios[i - tile].y;
        }
        if (to > last) {
            *unfinished = total;
            continue;
        }
        float coherence = total.y > 0 ? fminf(total.x, total.y) / total.y : 0;
        job->spectra[row * job->outputs + output] =
            job->power == 1 ? coherence : powf(coherence, job->power);
    }
}

GPU_INLINE curves curves_of(const scan_arguments *job, const device_gather *gather, unsigned eta,
                            unsigned first_velocity)
{
    curves c;
    c.least_sloth = INFINITY;
    c.most_sloth = 0;
    UNROLL
    for (int v = 0; v < SCAN_VELOCITIES; v++) {
        c.sloths[v] = job->sloths[WK_MIN(first_velocity + v, job->velocity_count - 1)];
        c.least_sloth = fminf(c.least_sloth, c.sloths[v]);
        c.most_sloth = fmaxf(c.most_sloth, c.sloths[v]);
    }
    c.eta = job->etas ? job->etas[eta] : 0;
    c.last = job->samples - 1;
    c.u_per_time = 1 / (float)WK_MAX(c.last, 1);
    c.u_start = -gather->start * c.u_per_time;
    return c;
}

GPU_INLINE void scan(const scan_arguments *job, variant kind)
{
    __shared__ float2 ratios[SCAN_VELOCITIES][SCAN_BLOCK];
    unsigned groups = (unsigned)wk_divide_up(job->velocity_count, SCAN_VELOCITIES);
    unsigned panel = blockIdx.x / groups, first_velocity = blockIdx.x % groups * SCAN_VELOCITIES;
    const device_gather *gather = &job->gathers[panel / job->eta_count];
    curves c = curves_of(job, gather, panel % job->eta_count, first_velocity);

    for (int tile = 0; tile < job->samples; tile += SCAN_BLOCK) {
        moments sums[SCAN_VELOCITIES] = {{0, 0, 0, 0, 0, 0}};
        c.time = gather->start + (float)(tile + (int)threadIdx.x);
        c.mute_limit = wk_mute_limit(c.time, job->mute_factor);
        sum_traces(job, gather, &c, sums, kind);
        __syncthreads();
        UNROLL
        for (int v = 0; v < SCAN_VELOCITIES; v++)
            ratios[v][threadIdx.x] = ratio_of(&sums[v], job->min_fold, kind);
        __syncthreads();
        unsigned velocity = first_velocity + gpu_warp(); /* a warp for each */
        if (velocity < job->velocity_count)
            add_to_windows(job, ratios[gpu_warp()], tile,
                           (size_t)panel * job->velocity_count + velocity);
    }
}

GPU_KERNEL(semblance_scan, SCAN_BLOCK, scan_arguments, job)
{
    variant kind = {false, false};
    scan(&job, kind);
}

GPU_KERNEL(semblance_scan_eta, SCAN_BLOCK, scan_arguments, job)
{
    variant kind = {true, false};
    scan(&job, kind);
}

GPU_KERNEL(semblance_scan_ab, SCAN_BLOCK, scan_arguments, job)
{
    variant kind = {false, true};
    scan(&job, kind);
}

GPU_KERNEL(semblance_scan_ab_eta, SCAN_BLOCK, scan_arguments, job)
{
    variant kind = {true, true};
    scan(&job, kind);
}
