#include "radio/grid/sweep.h"
#include "radio/grid/narrow.h"
#include "radio/grid/wide.h"
#include "simd/complex.h"

enum { CELLS_AHEAD = 6, VALUES_AHEAD = 32 };

typedef enum { SHORT, NARROW, WIDE } row_kind; /* a short row does not fill a vector */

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
WK_INLINE void prefetch_after(const grid_job *job, const grid_sweep *sweep, size_t s)
{
    const real *cells = grid_row(job, sample_ahead(sweep, s + CELLS_AHEAD)->at, sweep->end_row - 1);
    __builtin_prefetch(cells);
    __builtin_prefetch(cells + 2 * job->shape.kernel_width - 1);
    __builtin_prefetch((const complex_real *)job->values +
                       sample_ahead(sweep, s + VALUES_AHEAD)->index);
}

WK_INLINE patch patch_at(const grid_job *job, wk_grid_position at, size_t row)
{
    return (patch){grid_row(job, at, row), kernel_row(job, at, row), 2 * job->shape.grid_width,
                   2 * job->shape.kernel_width};
}

/* The job and the sweep are copies, which no store to the grid can alias. */
WK_INLINE void grid_samples(const grid_job job, const grid_sweep sweep, row_kind kind)
{
    const complex_real *values = job.values;
    real im_sign = job.options.conjugate ? -1 : 1;
    halves signs = {v_set_pairs((complex_real){1, im_sign}),
                    v_set_pairs((complex_real){-im_sign, 1})};
    for (size_t s = 0; s < sweep.count; s++) {
        prefetch_after(&job, &sweep, s);
        wk_grid_position at = sweep.samples[s].at, next = sample_ahead(&sweep, s + 1)->at;
        complex_real value = values[sweep.samples[s].index];
        halves d = {signs.straight * value.re, signs.crossed * value.im};
        size_t first = WK_MAX(sweep.first_row + at.y, sweep.top) - at.y;
        size_t end = WK_MIN(sweep.end_row, sweep.bottom - at.y);
        if (kind != WIDE)
            add_patch(patch_at(&job, at, first), d, end - first, kind == SHORT);
        for (size_t row = first; kind == WIDE && row < end; row++)
            add_row(grid_row(&job, at, row), d, kernel_row(&job, at, row),
                    kernel_row(&job, next, row), 2 * job.shape.kernel_width);
    }
}

WK_INLINE halves sum_wide_rows(const grid_job *job, const grid_sweep *sweep, size_t s)
{
    wk_grid_position at = sweep->samples[s].at, next = sample_ahead(sweep, s + 1)->at;
    halves sums[2] = {{v_set(0), v_set(0)}, {v_set(0), v_set(0)}};
    for (size_t row = sweep->first_row; row < sweep->end_row; row++)
        sum_row(sums, grid_row(job, at, row), kernel_row(job, at, row), kernel_row(job, next, row),
                2 * job->shape.kernel_width);
    return (halves){sums[0].straight + sums[1].straight, sums[0].crossed + sums[1].crossed};
}

WK_INLINE void degrid_samples(const grid_job job, const grid_sweep sweep, row_kind kind)
{
    complex_real *values = job.values;
    real im_sign = job.options.conjugate ? -1 : 1;
    halves signs = {v_set_pairs((complex_real){1, -im_sign}),
                    v_set_pairs((complex_real){im_sign, 1})};
    for (size_t s = 0; s < sweep.count; s++) {
        prefetch_after(&job, &sweep, s);
        halves sum = kind == WIDE ? sum_wide_rows(&job, &sweep, s)
                                  : sum_patch(patch_at(&job, sweep.samples[s].at, sweep.first_row),
                                              sweep.end_row - sweep.first_row, kind == SHORT);
        complex_real *value = &values[sweep.samples[s].index];
        complex_real so_far = sweep.first_row > 0 ? *value : (complex_real){0, 0};
        vreal re = sum.straight * signs.straight, im = sum.crossed * signs.crossed;
        complex_real total = v_sum_pairs(v_alternate(re + v_swap_pairs(re), im + v_swap_pairs(im)));
        *value = (complex_real){so_far.re + total.re, so_far.im + total.im};
    }
}

static void WK_NAME(table_grid)(const grid_job *job, const grid_sweep *sweep)
{
    if (job->shape.kernel_width > GRID_NARROW_KERNEL)
        grid_samples(*job, *sweep, WIDE);
    else if (2 * job->shape.kernel_width >= LANES)
        grid_samples(*job, *sweep, NARROW);
    else
        grid_samples(*job, *sweep, SHORT);
}

static void WK_NAME(table_degrid)(const grid_job *job, const grid_sweep *sweep)
{
    if (job->shape.kernel_width > GRID_NARROW_KERNEL)
        degrid_samples(*job, *sweep, WIDE);
    else if (2 * job->shape.kernel_width >= LANES)
        degrid_samples(*job, *sweep, NARROW);
    else
        degrid_samples(*job, *sweep, SHORT);
}

const grid_kernels WK_NAME(wk_grid_kernels) = {WK_NAME(table_grid), WK_NAME(table_degrid)};
