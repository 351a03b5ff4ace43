/* Rows are interleaved (re im) pairs, so counts below are of reals. With k a kernel's vector,
 * d k = (d.re, d.re) k + (-d.im, d.im) swap(k). */
#include "radio/grid/sweep.h"
#include "simd/simd.h"

enum { LINE = 64 / sizeof(real), FAR_AHEAD = 6 };

WK_INLINE vreal pairs_of(real even, real odd)
{
    return v_select(v_ieq(v_lane_numbers() & 1, v_set_int(0)), v_set(even), v_set(odd));
}

WK_INLINE const real *kernel_row(const grid_job *job, wk_grid_position at, size_t row)
{
    size_t rows_before = at.kernel * job->shape.kernel_height + row;
    return (const real *)job->kernels + 2 * rows_before * job->shape.kernel_width;
}

WK_INLINE real *grid_row(const grid_job *job, wk_grid_position at, size_t row)
{
    return (real *)job->grid + 2 * ((at.y + row) * job->shape.grid_width + at.x);
}

WK_INLINE const sorted_sample *sample_ahead(const grid_sweep *sweep, size_t s)
{
    return &sweep->samples[WK_MIN(s, sweep->count - 1)];
}

/* Of a sample's cells, only its last row is likely to be new to the cache. */
WK_INLINE void prefetch_sample(const grid_job *job, const sorted_sample *sample, size_t last_row)
{
    const real *cells = grid_row(job, sample->at, last_row);
    __builtin_prefetch(cells);
    __builtin_prefetch(cells + 2 * job->shape.kernel_width - 1);
    __builtin_prefetch((const complex_real *)job->values + sample->index);
}

/* An access across two cache lines costs double, so a long row starts with a part. */
WK_INLINE size_t head_length(const real *cells, size_t n)
{
    return n >= 4 * LANES ? (-(uintptr_t)cells % V_BYTES / sizeof(real)) & ~(size_t)1 : 0;
}

typedef struct {
    vreal straight, crossed; /* what goes with k, and what goes with swap(k) */
} halves;

WK_INLINE vreal add_product(vreal cells, halves d, vreal k)
{
    return v_fma(d.crossed, v_swap_pairs(k), v_fma(d.straight, k, cells));
}

WK_INLINE void add_part(real *cells, halves d, const real *k, size_t n)
{
    v_store_first(cells, add_product(v_load_first(cells, n), d, v_load_first(k, n)), n);
}

/* cells += d k. Meanwhile the next sample's row is fetched. */
WK_INLINE void add_row(real *cells, halves d, const real *k, const real *next_k, size_t n)
{
    size_t i = head_length(cells, n);
    if (i > 0)
        add_part(cells, d, k, i);
    __builtin_prefetch(next_k);
    for (; i + 4 * LANES <= n; i += 4 * LANES) {
        UNROLL
        for (size_t j = 0; j < 4 * LANES; j += LANES) {
            if (j % LINE == 0)
                __builtin_prefetch(next_k + i + j + LINE);
            v_store(cells + i + j, add_product(v_load(cells + i + j), d, v_load_once(k + i + j)));
        }
    }
    for (; i + LANES <= n; i += LANES) {
        __builtin_prefetch(next_k + i + LINE);
        v_store(cells + i, add_product(v_load(cells + i), d, v_load_once(k + i)));
    }
    if (i < n)
        add_part(cells + i, d, k + i, n - i);
}

static void WK_NAME(table_grid)(const grid_job *shared_job, const grid_sweep *shared_sweep)
{
    const grid_job job = *shared_job; /* copies, which no store to the grid can alias */
    const grid_sweep sweep = *shared_sweep;
    const complex_real *values = job.values;
    real im_sign = job.options.conjugate ? -1 : 1;
    halves signs = {pairs_of(1, im_sign), pairs_of(-im_sign, 1)};
    for (size_t s = 0; s < sweep.count; s++) {
        prefetch_sample(&job, sample_ahead(&sweep, s + FAR_AHEAD), sweep.end_row - 1);
        wk_grid_position at = sweep.samples[s].at, next = sample_ahead(&sweep, s + 1)->at;
        complex_real value = values[sweep.samples[s].index];
        halves d = {signs.straight * value.re, signs.crossed * value.im};
        size_t first = WK_MAX(sweep.first_row + at.y, sweep.top) - at.y;
        size_t end = WK_MIN(sweep.end_row, sweep.bottom - at.y);
        for (size_t row = first; row < end; row++)
            add_row(grid_row(&job, at, row), d, kernel_row(&job, at, row),
                    kernel_row(&job, next, row), 2 * job.shape.kernel_width);
    }
}

WK_INLINE void accumulate(halves *sum, vreal cells, vreal k)
{
    sum->straight = v_fma(cells, k, sum->straight);
    sum->crossed = v_fma(cells, v_swap_pairs(k), sum->crossed);
}

/* sums += cells k, in two sums that hide the latency of an addition. */
WK_INLINE void sum_row(halves sums[2], const real *cells, const real *k, const real *next_k,
                       size_t n)
{
    size_t i = head_length(cells, n);
    if (i > 0)
        accumulate(&sums[1], v_load_first(cells, i), v_load_first(k, i));
    __builtin_prefetch(next_k);
    for (; i + 2 * LANES <= n; i += 2 * LANES) {
        __builtin_prefetch(next_k + i + LINE);
        if (2 * LANES > LINE)
            __builtin_prefetch(next_k + i + 2 * LINE);
        accumulate(&sums[0], v_load_once(cells + i), v_load_once(k + i));
        accumulate(&sums[1], v_load_once(cells + i + LANES), v_load_once(k + i + LANES));
    }
    __builtin_prefetch(next_k + n - 1);
    if (i + LANES <= n) {
        accumulate(&sums[0], v_load_once(cells + i), v_load_once(k + i));
        i += LANES;
    }
    if (i < n)
        accumulate(&sums[1], v_load_first(cells + i, n - i), v_load_first(k + i, n - i));
}

static void WK_NAME(table_degrid)(const grid_job *shared_job, const grid_sweep *shared_sweep)
{
    const grid_job job = *shared_job;
    const grid_sweep sweep = *shared_sweep;
    complex_real *values = job.values;
    real im_sign = job.options.conjugate ? -1 : 1;
    halves signs = {pairs_of(1, -im_sign), pairs_of(im_sign, 1)};
    for (size_t s = 0; s < sweep.count; s++) {
        prefetch_sample(&job, sample_ahead(&sweep, s + FAR_AHEAD), sweep.end_row - 1);
        wk_grid_position at = sweep.samples[s].at, next = sample_ahead(&sweep, s + 1)->at;
        halves sums[2] = {{v_set(0), v_set(0)}, {v_set(0), v_set(0)}};
        for (size_t row = sweep.first_row; row < sweep.end_row; row++)
            sum_row(sums, grid_row(&job, at, row), kernel_row(&job, at, row),
                    kernel_row(&job, next, row), 2 * job.shape.kernel_width);
        complex_real *value = &values[sweep.samples[s].index];
        complex_real so_far = sweep.first_row > 0 ? *value : (complex_real){0, 0};
        value->re = so_far.re + v_sum((sums[0].straight + sums[1].straight) * signs.straight);
        value->im = so_far.im + v_sum((sums[0].crossed + sums[1].crossed) * signs.crossed);
    }
}

const grid_kernels WK_NAME(wk_grid_kernels) = {WK_NAME(table_grid), WK_NAME(table_degrid)};
