/* A tile of one trial's outputs stays in registers while the traces pass. */
#include "seismic/trace_sums/trace_sums.h"

#include "simd/window.h"

enum { VECTORS = V_REGISTERS == 32 ? 6 : 3, TILE = VECTORS * LANES };

typedef struct {
    vreal sum, energy, use;
} totals;

typedef struct {
    vreal left, right;
} pair;

WK_INLINE void add_samples(totals *sums, pair weight, pair amplitude, pair use)
{
    vreal left = weight.left * amplitude.left, right = weight.right * amplitude.right;
    sums->sum += left + right;
    sums->energy = v_fma(right, amplitude.right, v_fma(left, amplitude.left, sums->energy));
    sums->use = v_fma(weight.right, use.right, v_fma(weight.left, use.left, sums->use));
}

WK_INLINE pair load_pair(const float *p)
{
    return (pair){v_load(p), v_load(p + 1)};
}

WK_INLINE pair load_pair_where(const float *p, vmask live)
{
    return (pair){v_load_where(p, live), v_load_where(p + 1, live)};
}

WK_INLINE void store_part(float *row, size_t first, size_t samples, vreal x)
{
    if (first + LANES <= samples)
        v_store(row + first, x);
    else if (first < samples)
        v_store_first(row + first, x, samples - first);
}

static void WK_NAME(sum_tile)(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                              const wk_trace_sums *out, size_t trial, int32_t first)
{
    totals sums[VECTORS];
    vint partial_count[VECTORS];
    int32_t whole_count = 0;
    UNROLL
    for (int u = 0; u < VECTORS; u++) {
        sums[u] = (totals){{0}, {0}, {0}};
        partial_count[u] = v_set_int(0);
    }
    for (size_t x = 0; x < traces->traces; x++) {
        wk_trace_shift shift = shifts[x];
        if (WK_MAX(shift.first, first) >= WK_MIN(shift.end, first + TILE))
            continue;
        ptrdiff_t at = (ptrdiff_t)(x * traces->samples) + first + shift.shift;
        const float *amplitudes = traces->amplitudes + at, *use = traces->use + at;
        pair weight = {1 - v_set(shift.fraction), v_set(shift.fraction)};
        if (__builtin_expect(shift.first <= first && shift.end >= first + TILE, 1)) {
            whole_count++;
            UNROLL
            for (int u = 0; u < VECTORS; u++)
                add_samples(&sums[u], weight, load_pair(amplitudes + u * LANES),
                            load_pair(use + u * LANES));
            continue;
        }
        UNROLL
        for (int u = 0; u < VECTORS; u++) {
            vint numbers = v_lane_numbers() + (first + u * LANES);
            vmask live =
                v_ilt(v_set_int(shift.first - 1), numbers) & v_ilt(numbers, v_set_int(shift.end));
            partial_count[u] = v_tally(partial_count[u], live);
            add_samples(&sums[u], weight, load_pair_where(amplitudes + u * LANES, live),
                        load_pair_where(use + u * LANES, live));
        }
    }
    size_t row = trial * out->samples;
    UNROLL
    for (int u = 0; u < VECTORS; u++) {
        size_t t = first + u * LANES;
        store_part(out->sum + row, t, out->samples, sums[u].sum);
        store_part(out->energy + row, t, out->samples, sums[u].energy);
        store_part(out->use + row, t, out->samples, sums[u].use);
        store_part(out->count + row, t, out->samples, v_to_real(partial_count[u] + whole_count));
    }
}

static void WK_NAME(sum_trials)(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                                const wk_trace_sums *sums, size_t first_trial, size_t end_trial)
{
    for (int32_t first = 0; first < (int32_t)sums->samples; first += TILE)
        for (size_t trial = first_trial; trial < end_trial; trial++)
            WK_NAME(sum_tile)(traces, shifts + trial * traces->traces, sums, trial, first);
}

const wk_trace_sum_kernels WK_NAME(wk_trace_sum_kernels) = {WK_NAME(sum_trials)};
