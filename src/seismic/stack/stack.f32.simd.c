/* Normal moveout and stacking. Times are in samples.
 *
 * Output i, at zero-offset time T, reads its trace at i + lag, where lag = t - T and t^2 = T^2 + m.
 * The reciprocal of the stretch is the slope, 1 + lag[i] - lag[i - 1]. */
#include "seismic/stack/stack.h"

#include "seismic/amplitudes.h"
#include "seismic/stack/sinc.h"

enum {
    FRACTION_BITS = 9, /* sunmo rounds positions to 1/512 of a sample */
    STEPS = 1 << FRACTION_BITS,
    LATE = 4096,             /* from here on, the rounding of t would show in the slope */
    MUTE_SEARCH = 8 * LANES, /* samples at a time, above a part of a trace */
    PADDING = 3 * LANES      /* zeros after a trace: at least a window and its taps */
};

static void WK_NAME(set_times)(wk_stack_work *work, wk_time_axis axis)
{
    float start = wk_start_sample(axis), *times = work->time;
    for (int i = 0, end = work->samples; i < end; i += LANES)
        v_store(times + i, v_to_real(v_lane_numbers() + i) + start);
    work->first_late = (int)(LATE - start);
}

WK_INLINE vreal sloths_of(vreal velocities, float dt)
{
    vreal step = velocities * dt;
    return 1 / v_max(step * step, v_set(FLT_MIN));
}

/* The first sample after which the sloth rises, or else the last. */
WK_INLINE int find_inversion(const float *sloths, int samples)
{
    int i = 0;
    while (i + LANES < samples && !m_any(v_gt(v_load(sloths + i + 1), v_load(sloths + i))))
        i += LANES;
    while (i + 1 < samples && sloths[i + 1] <= sloths[i])
        i++;
    return i;
}

static void WK_NAME(set_sloths)(const wk_stack_work *work, const float *velocities, double dt)
{
    int samples = work->samples, i = 0;
    float *sloths = work->bin.sloth;
    for (; i + LANES <= samples; i += LANES)
        v_store(sloths + i, sloths_of(v_load(velocities + i), (float)dt));
    if (i < samples)
        v_store(sloths + i,
                sloths_of(v_select(m_first(samples - i), v_load_first(velocities + i, samples - i),
                                   v_set(velocities[samples - 1])),
                          (float)dt));
    *work->bin.inversion = find_inversion(sloths, samples);
}

/* The largest moveout leaves every trace, and its steps still fit an integer. */
WK_INLINE vreal lags_at(const wk_stack_work *work, float offset_squared, int first)
{
    vreal time = v_load(work->time + first);
    vreal moveout = v_min(v_load(work->bin.sloth + first) * offset_squared, v_set(0x1p40F));
    vreal arrival = v_sqrt(v_fma(time, time, moveout));
    return __builtin_expect(first < work->first_late, 1) ? arrival - time
                                                         : moveout / (arrival + time);
}

/* Fills in the steps and slopes from `first` to `end`. The square roots set the pace, so copying
 * those samples of the trace as well costs little. */
WK_INLINE void plan_moveout(const wk_stack_work *work, const float *trace, float offset_squared,
                            int first, int end)
{
    vreal before = lags_at(work, offset_squared, first ? first - LANES : 0);
    before = first ? before : v_set(2 * before[0] - before[1]);
    vreal lanes = v_to_real(v_lane_numbers() * STEPS) + 0.5F; /* the half rounds */
    for (int i = first; i < end; i += LANES) {
        vreal lags = lags_at(work, offset_squared, i);
        *(vint *)(work->steps + i) = v_to_int(v_fma(lags, v_set(STEPS), lanes));
        v_store(work->slopes + i, lags - v_previous(before, lags) + 1);
        v_store(work->trace + i, v_load_samples(trace, i, work->samples));
        before = lags;
    }
}

/* Copies the other samples that the outputs from `first` on may read. No lag is negative. */
WK_INLINE void copy_margins(const wk_stack_work *work, const float *trace, int first)
{
    int above = first - LANES, end = (int)wk_round_up(work->to, LANES);
    int rest = WK_MAX(work->samples - end, 0);
    v_store(work->trace + above,
            above < 0 ? v_set(0) : v_load_samples(trace, above, work->samples));
    copy_scaled(trace + work->to, rest, 1, work->trace + end, wk_round_up(rest, LANES) + PADDING);
}

/* How many samples are sure to be muted: above any inversion, the stretch is at least t / T. */
WK_INLINE int count_surely_muted(const wk_stack_work *work, float offset_squared)
{
    float limit = work->options.stretch_mute * work->options.stretch_mute - 1;
    int next = WK_STACK_GRAIN;
    while (next <= *work->bin.inversion &&
           work->bin.sloth[next] * offset_squared > limit * work->time[next] * work->time[next])
        next += WK_STACK_GRAIN;
    return next - WK_STACK_GRAIN;
}

/* The first sample from `first` on that is below the mute; `end` or more if none before it is. */
WK_INLINE int find_unmuted(const wk_stack_work *work, int first, int end)
{
    vreal least_slope = v_set(1 / work->options.stretch_mute);
    for (; first < end; first += LANES) {
        unsigned unmuted = m_bits(v_ge(v_load(work->slopes + first), least_slope));
        if (unmuted)
            return first + __builtin_ctz(unmuted);
    }
    return end;
}

/* Plans the outputs, and returns the first sample below the mute, wherever above them it lies. */
WK_INLINE int plan_trace(const wk_stack_work *work, const float *trace, float offset)
{
    float offset_squared = WK_MIN(offset * offset, FLT_MAX);
    int unmuted = count_surely_muted(work, offset_squared), first = WK_MAX(unmuted, work->from);
    for (int end = unmuted; unmuted == end && end < first;) {
        end = WK_MIN(end + MUTE_SEARCH, first);
        plan_moveout(work, trace, offset_squared, unmuted, end);
        unmuted = find_unmuted(work, unmuted, end);
    }
    plan_moveout(work, trace, offset_squared, first, work->to);
    copy_margins(work, trace, first);
    for (int i = first - LANES; work->scale != 1 && i < work->samples; i += LANES)
        v_store(work->trace + i, v_load(work->trace + i) * work->scale);
    if (unmuted == first)
        unmuted = find_unmuted(work, first, work->to);
    return WK_MIN(unmuted, work->samples - 1);
}

/* The last bits of this float count steps, which saves a conversion. */
WK_INLINE vreal fraction_of(vint steps)
{
    vreal carrier = v_set(1 << (FLT_MANT_DIG - 1 - FRACTION_BITS));
    return (vreal)((steps & (STEPS - 1)) | (vint)carrier) - carrier;
}

WK_INLINE vreal resample(const wk_stack_work *work, int first)
{
    vint steps = *(const vint *)(work->steps + first);
    int base = work->steps[first] >> FRACTION_BITS, beyond = work->samples + SINC_BEFORE;
    vint left = steps >> FRACTION_BITS;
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
    return sinc_interpolate(taps, fraction_of(steps));
}

WK_INLINE void add_to_stack(wk_stack_bin bin, int first, vreal amplitude)
{
    vint *fold = (vint *)(bin.fold + first);
    v_store(bin.sum + first, v_load(bin.sum + first) + amplitude);
    *fold = v_tally(*fold, m_not(v_eq(amplitude, v_set(0))));
}

/* Corrects a trace, either onto the stack or into `corrected`. A stack takes a third pass, since
 * with the interpolation its chain of operations is too long for the CPU to overlap. */
WK_INLINE void correct_trace(const wk_stack_work *shared, const wk_gather *gather, size_t x,
                             float *corrected, bool stacks)
{
    const wk_stack_work work = *shared;
    const float *next_trace = wk_trace(gather, WK_MIN(x + 1, gather->traces - 1));
    int unmuted = plan_trace(&work, wk_trace(gather, x), gather->offsets[x]);
    int first = WK_MAX(unmuted / LANES * LANES, work.from);
    for (int i = first; stacks && i < work.to; i += LANES) {
        __builtin_prefetch(work.bin.sum + i);
        __builtin_prefetch(work.bin.fold + i);
        v_store((float *)work.steps + i, resample(&work, i));
    }
    float taper = (float)WK_MAX(work.options.mute_taper, 1);
    int taper_end = unmuted + (int)WK_MIN(taper, (float)work.samples);
    if (!stacks)
        memset(corrected, 0, first * sizeof *corrected);
    for (int i = first; i < work.to; i += LANES) {
        __builtin_prefetch(next_trace + i);
        vreal amplitude = stacks ? v_load((float *)work.steps + i) : resample(&work, i);
        if (work.options.scale_by_stretch)
            amplitude *= v_load(work.slopes + i);
        if (__builtin_expect(i < taper_end, 0)) {
            vreal ramp = v_to_real(v_lane_numbers() + (i - unmuted + 1)) / taper;
            amplitude = v_keep(v_gt(ramp, v_set(0)), amplitude * v_min(ramp, v_set(1)));
        }
        if (stacks)
            add_to_stack(work.bin, i, amplitude);
        else
            store_part(corrected, i, work.samples, amplitude);
    }
}

static void WK_NAME(nmo)(const wk_stack_work *work, const wk_gather *gather, size_t x,
                         float *corrected)
{
    correct_trace(work, gather, x, corrected, false);
}

static void WK_NAME(nmo_stack)(const wk_stack_work *work, const wk_gather *gather, size_t x)
{
    correct_trace(work, gather, x, NULL, true);
}

static void WK_NAME(stack)(const wk_stack_work *shared, const wk_gather *gather, size_t x)
{
    const wk_stack_work work = *shared;
    const float *trace = wk_trace(gather, x);
    for (int i = work.from; i < work.to; i += LANES)
        add_to_stack(work.bin, i, v_load_samples(trace, i, work.samples) * work.scale);
}

static void WK_NAME(finish_stack)(const wk_stack_work *shared, float *stack)
{
    const wk_stack_work work = *shared;
    for (int i = work.from; i < work.to; i += LANES) {
        vreal fold = v_max(v_to_real(*(const vint *)(work.bin.fold + i)), v_set(1));
        for (int lane = 0; work.options.fold_power != 1 && lane < LANES; lane++)
            fold[lane] = powf(fold[lane], work.options.fold_power);
        store_part(stack, i, work.samples, v_load(work.bin.sum + i) / fold * (1 / work.scale));
    }
}

static float WK_NAME(choose_scale)(const wk_gather *gather)
{
    for (size_t x = 0; x < gather->traces; x++)
        if (!is_below(wk_trace(gather, x), gather->axis.samples, 1 / WK_FAINT_SCALE))
            return 1;
    return WK_FAINT_SCALE;
}

const wk_stack_kernels WK_NAME(wk_stack_kernels) = {
    WK_NAME(choose_scale), WK_NAME(set_times), WK_NAME(set_sloths),  WK_NAME(nmo),
    WK_NAME(nmo_stack),    WK_NAME(stack),     WK_NAME(finish_stack)};
