/* Normal moveout and stacking. Times are in samples.
 *
 * Output i reads its trace at i + lag, where lag = t - T = m / (t + T). That form keeps its
 * precision at late times, where the stretch, 1 + lag[i] - lag[i - 1], would drown in rounding. */
#include "seismic/stack/stack.h"

#include "seismic/amplitudes.h"
#include "seismic/arena.h"
#include "seismic/stack/sinc.h"

enum {
    FRACTION_BITS = 9, /* sunmo rounds positions to 1/512 of a sample */
    STEPS = 1 << FRACTION_BITS,
    PADDING = 3 * LANES /* zeros after a trace: at least a window and its taps */
};

typedef struct {
    int samples, length; /* the second in whole vectors */
    float *time;         /* |T|, but never quite zero */
    float *lead;         /* |T| - T */
    float *sloth;        /* 1 / (v dt)^2 */
    float *trace;        /* with zeros on both sides */
    float *slopes;       /* dt / dT, the reciprocal of the stretch */
    int32_t *steps;      /* the lag, in fractions of a sample */
    vreal *sum;
    vint *fold;
} workspace;

static workspace carve_workspace(wk_arena *arena, size_t samples)
{
    size_t length = wk_round_up(samples, LANES);
    workspace work = {.samples = (int)samples, .length = (int)length};
    work.time = wk_carve(arena, length, sizeof(float));
    work.lead = wk_carve(arena, length, sizeof(float));
    work.sloth = wk_carve(arena, length, sizeof(float));
    work.trace = wk_carve(arena, LANES + length + PADDING, sizeof(float));
    work.slopes = wk_carve(arena, length, sizeof(float));
    work.steps = wk_carve(arena, length, sizeof(int32_t));
    work.sum = wk_carve(arena, length, sizeof(float));
    work.fold = wk_carve(arena, length, sizeof(int32_t));
    return work;
}

__attribute__((nonnull(3))) static workspace start_gather(const wk_gather *gather,
                                                          const float *velocities, void *block)
{
    workspace work = carve_workspace(&(wk_arena){block, 0}, gather->axis.samples);
    memset(work.sum, 0, work.length * sizeof(float));
    memset(work.fold, 0, work.length * sizeof(int32_t));
    v_store(work.trace, v_set(0));
    work.trace += LANES;
    for (int i = 0; velocities && i < work.length; i += LANES) {
        int from = WK_MIN(i, work.samples - 1), count = WK_MIN(work.samples - from, LANES);
        vreal step = v_select(m_first(count), v_load_first(velocities + from, count),
                              v_set(velocities[work.samples - 1])) *
                     (float)gather->axis.dt;
        vreal time = v_to_real(v_lane_numbers() + i) + wk_start_sample(gather->axis);
        v_store(work.time + i, v_max(v_abs(time), v_set(0x1p-30F)));
        v_store(work.lead + i, v_abs(time) - time);
        v_store(work.sloth + i, 1 / v_max(step * step, v_set(FLT_MIN)));
    }
    return work;
}

/* The largest moveout leaves every trace, and its steps still fit an integer. */
WK_INLINE vreal lags_at(const workspace *work, float offset_squared, int first)
{
    vreal time = v_load(work->time + first);
    vreal moveout = v_min(v_load(work->sloth + first) * offset_squared, v_set(0x1p40F));
    return moveout / (v_sqrt(v_fma(time, time, moveout)) + time) + v_load(work->lead + first);
}

WK_INLINE vreal resample(const workspace *work, int first)
{
    vint steps = (vint)v_load((const float *)(work->steps + first));
    int base = work->steps[first] >> FRACTION_BITS, beyond = work->samples + SINC_BEFORE;
    vint left = (steps >> FRACTION_BITS) + v_lane_numbers();
    const float *window = work->trace - SINC_BEFORE;
    vreal taps[SINC_TAPS];
    if (__builtin_expect(v_within_window(left - base), 1)) {
        window += WK_MIN(first + base, beyond);
        UNROLL
        for (int j = 0; j < SINC_TAPS; j++)
            taps[j] = v_permute(v_load(window + j), left - base);
    } else {
        /* A velocity that falls with time, or rises fast, scatters the positions. */
        left += first;
        left = v_select_int(v_ilt(left, v_set_int(beyond)), left, v_set_int(beyond));
        UNROLL
        for (int j = 0; j < SINC_TAPS; j++)
            taps[j] = v_gather(window + j, left);
    }
    return sinc_interpolate(taps, v_to_real(steps & (STEPS - 1)) * (1.0F / STEPS));
}

WK_INLINE void add_to_stack(const workspace *work, int first, vreal amplitude)
{
    size_t at = (size_t)first / LANES;
    work->sum[at] += amplitude;
    work->fold[at] = v_tally(work->fold[at], m_not(v_eq(amplitude, v_set(0))));
}

/* Fills in the steps and slopes, and returns the first sample below the mute. This is a pass of its
 * own because, with the interpolation, it makes a chain too long for the CPU to overlap. */
WK_INLINE int plan_moveout(const workspace *work, float offset_squared, float stretch_mute)
{
    vreal before = lags_at(work, offset_squared, 0);
    before = v_set(2 * before[0] - before[1]);
    for (int i = 0; i < work->samples; i += LANES) {
        vreal lags = lags_at(work, offset_squared, i);
        vreal steps = v_fma(lags, v_set(STEPS), v_set(0.5F));
        v_store((float *)(work->steps + i), (vreal)v_to_int(steps));
        v_store(work->slopes + i, lags - v_previous(before, lags) + 1);
        before = lags;
    }
    for (int i = 0; i < work->samples; i += LANES) {
        unsigned unmuted = m_bits(v_ge(v_load(work->slopes + i), v_set(1 / stretch_mute)));
        if (unmuted)
            return WK_MIN(i + __builtin_ctz(unmuted), work->samples - 1);
    }
    return work->samples - 1;
}

/* Corrects a trace, either onto the stack or into `corrected`. */
WK_INLINE void correct_trace(const workspace *shared, const wk_gather *gather, size_t index,
                             const wk_stack_options *options, float *corrected, bool stacks)
{
    const workspace work = *shared;
    const float *next_trace = wk_trace(gather, WK_MIN(index + 1, gather->traces - 1));
    copy_scaled(wk_trace(gather, index), work.samples, 1, work.trace, work.length + PADDING);
    float offset_squared = WK_MIN(gather->offsets[index] * gather->offsets[index], FLT_MAX);
    int unmuted = plan_moveout(&work, offset_squared, options->stretch_mute);
    int first = unmuted / LANES * LANES;
    float taper = (float)WK_MAX(options->mute_taper, 1);
    int taper_end = unmuted + (int)fminf(taper, (float)work.samples);
    bool scales = options->scale_by_stretch;
    if (!stacks)
        memset(corrected, 0, first * sizeof *corrected);
    for (; first < work.samples; first += LANES) {
        __builtin_prefetch(next_trace + first);
        vreal amplitude = resample(&work, first);
        if (scales)
            amplitude *= v_load(work.slopes + first);
        if (__builtin_expect(first < taper_end, 0)) {
            vreal ramp = v_to_real(v_lane_numbers() + (first - unmuted + 1)) / taper;
            amplitude = v_keep(v_gt(ramp, v_set(0)), amplitude * v_min(ramp, v_set(1)));
        }
        if (stacks)
            add_to_stack(&work, first, amplitude);
        else
            store_part(corrected, first, work.samples, amplitude);
    }
}

static void finish_stack(const workspace *work, float fold_power, float *stack)
{
    for (int i = 0; i < work->samples; i += LANES) {
        vreal fold = v_max(v_to_real(work->fold[i / LANES]), v_set(1));
        for (int lane = 0; fold_power != 1 && lane < LANES; lane++)
            fold[lane] = powf(fold[lane], fold_power);
        store_part(stack, i, work->samples, work->sum[i / LANES] / fold);
    }
}

static void WK_NAME(nmo)(const wk_gather *gather, const float *velocities,
                         const wk_stack_options *options, float *corrected, void *block)
{
    workspace work = start_gather(gather, velocities, block);
    for (size_t x = 0; x < gather->traces; x++)
        correct_trace(&work, gather, x, options, corrected + x * work.samples, false);
}

static void WK_NAME(nmo_stack)(const wk_gather *gather, const float *velocities,
                               const wk_stack_options *options, float *stack, void *block)
{
    workspace work = start_gather(gather, velocities, block);
    for (size_t x = 0; x < gather->traces; x++)
        correct_trace(&work, gather, x, options, NULL, true);
    finish_stack(&work, options->fold_power, stack);
}

static void WK_NAME(stack)(const wk_gather *gather, const float *velocities,
                           const wk_stack_options *options, float *stack, void *block)
{
    workspace work = start_gather(gather, velocities, block);
    for (size_t x = 0; x < gather->traces; x++) {
        const float *trace = wk_trace(gather, x);
        for (int i = 0; i < work.samples; i += LANES)
            add_to_stack(&work, i, v_load_samples(trace, i, work.samples));
    }
    finish_stack(&work, options->fold_power, stack);
}

static size_t workspace_bytes(size_t samples)
{
    wk_arena measure = {0};
    carve_workspace(&measure, samples);
    return measure.used;
}

const wk_stack_kernels WK_NAME(wk_stack_kernels) = {workspace_bytes, WK_NAME(nmo), WK_NAME(stack),
                                                    WK_NAME(nmo_stack)};
