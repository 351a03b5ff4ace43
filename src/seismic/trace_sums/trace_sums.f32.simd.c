/* A tile of one trial's outputs stays in registers while a few traces pass. Many trials take the
 * same few traces in turn, while the samples within their reach are in the first-level cache. */
#include "seismic/trace_sums/trace_sums.h"

#include "seismic/amplitudes.h"

enum { VECTORS = V_REGISTERS == 32 ? 6 : 3, TILE = VECTORS * LANES, TRACES_IN_CACHE = 12 };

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

/* Takes the vector at p from *ahead, and leaves the next one there. */
WK_INLINE pair next_pair(const float *p, vreal *ahead, bool is_last)
{
    vreal left = *ahead;
    if (is_last)
        return (pair){left, v_load_once(p + 1)};
    *ahead = v_load_once(p + LANES);
    return (pair){left, v_load_next(p, left, *ahead)};
}

WK_INLINE void add_whole_tile(totals sums[VECTORS], pair weight, const float *amplitudes,
                              const float *use)
{
    vreal amplitudes_ahead = v_load_once(amplitudes), use_ahead = v_load_once(use);
    UNROLL
    for (int u = 0; u < VECTORS; u++)
        add_samples(&sums[u], weight,
                    next_pair(amplitudes + u * LANES, &amplitudes_ahead, u == VECTORS - 1),
                    next_pair(use + u * LANES, &use_ahead, u == VECTORS - 1));
}

WK_INLINE pair load_pair_where(const float *p, vmask live)
{
    return (pair){v_load_where(p, live), v_load_where(p + 1, live)};
}

/* The live range counts from the start of the tile. */
WK_INLINE void add_part_of_tile(totals sums[VECTORS], pair weight, const float *amplitudes,
                                const float *use, int32_t first, int32_t end)
{
    UNROLL
    for (int u = 0; u < VECTORS; u++) {
        vint numbers = v_lane_numbers() + u * LANES;
        vmask live = v_ilt(v_set_int(first - 1), numbers) & v_ilt(numbers, v_set_int(end));
        add_samples(&sums[u], weight, load_pair_where(amplitudes + u * LANES, live),
                    load_pair_where(use + u * LANES, live));
    }
}

enum { FIELDS = sizeof(wk_trace_shift) / sizeof(int32_t) };
_Static_assert(FIELDS == 4 && offsetof(wk_trace_shift, first) == 8 &&
                   offsetof(wk_trace_shift, end) == 12 && FIELDS * TRACES_IN_CACHE <= 64,
               "find_ranges compares whole structs as vectors of integers");

/* Sets bit FIELDS x for each trace x whose live range has first <= from and end >= to. */
WK_INLINE uint64_t find_ranges(const wk_trace_shift *shifts, size_t count, int32_t from, int32_t to)
{
    vint limits =
        v_select_int(v_ieq(v_lane_numbers() & 1, v_set_int(0)), v_set_int(from + 1), v_set_int(to));
    uint64_t below = 0;
    UNROLL
    for (size_t field = 0; field < FIELDS * count; field += LANES) {
        vreal fields =
            v_load_first((const float *)shifts + field, WK_MIN(LANES, FIELDS * count - field));
        below |= (uint64_t)m_bits(v_ilt((vint)fields, limits)) << field;
    }
    return below >> 2 & ~below >> 3 & 0x1111111111111111;
}

/* The traces that are live throughout a tile, and in only part of it. Where live ranges are
 * ragged, two loops over these bits mispredict far less than a branch for each trace. */
typedef struct {
    uint64_t whole, part;
} live_traces;

WK_INLINE live_traces find_live_traces(const wk_trace_shift *shifts, size_t count, int32_t first)
{
    uint64_t whole = find_ranges(shifts, count, first, first + TILE);
    return (live_traces){whole, find_ranges(shifts, count, first + TILE - 1, first + 1) & ~whole};
}

WK_INLINE pair weights_of(const wk_trace_shift *shift)
{
    return (pair){1 - v_set(shift->fraction), v_set(shift->fraction)};
}

/* `block` holds at most TRACES_IN_CACHE traces. */
WK_INLINE void add_traces(totals running[VECTORS], wk_masked_traces block, live_traces live,
                          const wk_trace_shift *shifts, int32_t first)
{
    if (!(live.whole | live.part))
        return;
    totals sums[VECTORS];
    UNROLL
    for (int u = 0; u < VECTORS; u++)
        sums[u] = (totals){running[u].sum, running[u].energy, running[u].use};
    for (; live.whole; live.whole &= live.whole - 1) {
        size_t x = __builtin_ctzll(live.whole) / FIELDS,
               at = x * block.samples + (first + shifts[x].shift);
        add_whole_tile(sums, weights_of(&shifts[x]), block.amplitudes + at, block.use + at);
    }
    for (; live.part; live.part &= live.part - 1) {
        size_t x = __builtin_ctzll(live.part) / FIELDS;
        ptrdiff_t at = (ptrdiff_t)(x * block.samples) + first + shifts[x].shift;
        add_part_of_tile(sums, weights_of(&shifts[x]), block.amplitudes + at, block.use + at,
                         shifts[x].first - first, shifts[x].end - first);
    }
    UNROLL
    for (int u = 0; u < VECTORS; u++)
        running[u] = (totals){sums[u].sum, sums[u].energy, sums[u].use};
}

static void WK_NAME(add_block)(totals running[][VECTORS], const wk_masked_traces *traces,
                               size_t first_trace, const wk_trace_shift *shifts, size_t trials,
                               int32_t first)
{
    size_t skipped = first_trace * traces->samples;
    wk_masked_traces block = {traces->amplitudes + skipped, traces->use + skipped,
                              WK_MIN(TRACES_IN_CACHE, traces->traces - first_trace),
                              traces->samples};
    shifts += first_trace;
    live_traces next = find_live_traces(shifts, block.traces, first);
    for (size_t trial = 0; trial < trials; trial++, shifts += traces->traces) {
        /* One trial ahead, so that no branch waits for it. The constant count unrolls. */
        live_traces live = next;
        if (trial + 1 < trials)
            next = block.traces == TRACES_IN_CACHE
                       ? find_live_traces(shifts + traces->traces, TRACES_IN_CACHE, first)
                       : find_live_traces(shifts + traces->traces, block.traces, first);
        add_traces(running[trial], block, live, shifts, first);
    }
}

WK_INLINE void store_tile(const totals sums[VECTORS], const wk_trace_sums *out, size_t trial,
                          size_t first)
{
    size_t row = trial * out->samples;
    UNROLL
    for (int u = 0; u < VECTORS; u++, first += LANES) {
        store_part(out->sum + row, first, out->samples, sums[u].sum);
        store_part(out->energy + row, first, out->samples, sums[u].energy);
        store_part(out->use + row, first, out->samples, sums[u].use);
    }
}

/* Marks where each live range starts and ends, then adds up the marks. */
static void WK_NAME(count_live_traces)(const wk_trace_shift *shifts, size_t traces, float *count,
                                       size_t samples)
{
    memset(count, 0, samples * sizeof *count);
    for (const wk_trace_shift *shift = shifts; shift < shifts + traces; shift++)
        if (shift->first < shift->end) {
            count[shift->first] += 1;
            if ((size_t)shift->end < samples)
                count[shift->end] -= 1;
        }
    float live = 0;
    for (size_t first = 0; first < samples; first += LANES) {
        if (first + LANES <= samples && !m_any(m_not(v_eq(v_load(count + first), v_set(0)))))
            v_store(count + first, v_set(live));
        else
            for (size_t t = first; t < WK_MIN(first + LANES, samples); t++)
                count[t] = live += count[t];
    }
}

static void sum_tiles(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                      const wk_trace_sums *sums, size_t first_trial, size_t trials)
{
    shifts += first_trial * traces->traces;
    for (int32_t first = 0; first < (int32_t)sums->samples; first += TILE) {
        totals running[WK_TRIALS_IN_CACHE][VECTORS];
        memset(running, 0, trials * sizeof *running);
        for (size_t x = 0; x < traces->traces; x += TRACES_IN_CACHE)
            WK_NAME(add_block)(running, traces, x, shifts, trials, first);
        for (size_t trial = 0; trial < trials; trial++)
            store_tile(running[trial], sums, first_trial + trial, first);
    }
}

/* With one block of traces, writing is most of the work. So each trial's rows go in order, straight
 * from the registers. */
static void WK_NAME(sum_few_traces)(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                                    const wk_trace_sums *shared, size_t trial)
{
    const wk_trace_sums sums = *shared;
    for (int32_t first = 0; first < (int32_t)sums.samples; first += TILE) {
        totals tile[VECTORS];
        UNROLL
        for (int u = 0; u < VECTORS; u++)
            tile[u] = (totals){{0}, {0}, {0}};
        add_traces(tile, *traces, find_live_traces(shifts, traces->traces, first), shifts, first);
        store_tile(tile, &sums, trial, first);
    }
}

static void WK_NAME(sum_trials)(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                                const wk_trace_sums *sums, size_t first_trial, size_t end_trial)
{
    bool has_few = traces->traces <= TRACES_IN_CACHE;
    if (!has_few)
        sum_tiles(traces, shifts, sums, first_trial, end_trial - first_trial);
    for (size_t trial = first_trial; trial < end_trial; trial++) {
        const wk_trace_shift *own = shifts + trial * traces->traces;
        float *count = sums->count + trial * sums->samples;
        if (has_few)
            WK_NAME(sum_few_traces)(traces, own, sums, trial);
        WK_NAME(count_live_traces)(own, traces->traces, count, sums->samples);
    }
}

static bool WK_NAME(has_faint_squares)(const float *amplitudes, size_t count)
{
    return is_below(amplitudes, count, 0x1p-50F);
}

static void WK_NAME(scale_all)(const float *values, float scale, float *scaled, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        size_t lanes = WK_MIN(LANES, count - i);
        v_store_first(scaled + i, v_load_first(values + i, lanes) * scale, lanes);
    }
}

const wk_trace_sum_kernels WK_NAME(wk_trace_sum_kernels) = {
    WK_NAME(sum_trials), WK_NAME(has_faint_squares), WK_NAME(scale_all)};
