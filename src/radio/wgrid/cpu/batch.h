/* Works out, a batch at a time, where a tile's visibilities go and with what taps. */
#ifndef WK_WGRID_BATCH_H
#define WK_WGRID_BATCH_H

#include <wavekern/vmath.h>

#include "radio/wgrid/cpu/kernels.h"
#include "simd/transpose.h"

enum {
    BATCH = 3 * WGRID_LONGEST_RUN,
    PADDING = 16, /* loops run on to a multiple of this, and runs are copied past their ends */
    ROOM = BATCH + PADDING,
    MAX_VECTORS = WGRID_MAX_SUPPORT / PAIRS,
    RUNS_AHEAD = 12,
};

/* A tile's buffer. With planes, it is [vector of planes][v][u][plane]; without, [v][u]. Either
 * way, one kernel lies along the lanes: that of w, or else that of u. */
typedef struct {
    bool deep;
    int support;
    int first_row, end_row; /* those of a kernel that lie in the buffer */
    int vectors;            /* that the kernel along the lanes fills */
    int cell, row;          /* reals from one to the next */
    size_t slice;           /* reals in all the rows */
    size_t reals;           /* in the whole buffer */
} buffer_shape;

typedef struct {
    _Alignas(V_BYTES) double u[ROOM], v[ROOM], w[ROOM]; /* metre-hertz */
    complex_real given[ROOM], value[ROOM], shift[ROOM];
    real weight[ROOM], angle[ROOM], sign[ROOM];
    real t_u[ROOM], t_v[ROOM], t_w[ROOM];
    int32_t offset[ROOM];     /* of the first cell in the buffer */
    int32_t first_lane[ROOM]; /* the plane of the slab at which the w kernel starts */
    real taps_u[WGRID_MAX_SUPPORT][ROOM], taps_v[WGRID_MAX_SUPPORT][ROOM];
    vreal sums[ROOM];
    vreal lane_taps[MAX_VECTORS][ROOM]; /* each twice, for the two parts of a complex number */
    const wgrid_run *runs;
    size_t run_count, count, padded;
} batch;

typedef real tap_series[WGRID_MAX_DEGREE + 1];

/* The kernels' coefficients in the working precision. */
typedef struct {
    tap_series taps[WGRID_MAX_SUPPORT], taps_w[WGRID_MAX_SUPPORT];
    vreal along_u[MAX_VECTORS * (WGRID_MAX_DEGREE + 1)]; /* [vector][power] */
    vreal along_w[];                                     /* [first lane][vector][power] */
} tap_table;

WK_INLINE buffer_shape shape_of(const wk_wgrid_plan *plan, const wgrid_tiling *tiling)
{
    buffer_shape s = {.deep = plan->layout.geometry.deep, .support = plan->layout.kernel.support};
    s.end_row = s.support;
    s.vectors = (int)wk_divide_up(s.deep ? tiling->depth : s.support, PAIRS);
    s.cell = s.deep ? LANES : 2;
    s.row = s.cell * (tiling->cells_u + (int)wk_round_up(s.support - s.deep, PAIRS));
    s.slice = (size_t)s.row * (tiling->cells_v + s.support - 1);
    s.reals = s.slice * (s.deep ? s.vectors : 1);
    return s;
}

/* Where a run starts in an array of visibilities or weights. */
WK_INLINE size_t run_start(const wgrid_tile_job *job, wgrid_run run, size_t polarisation)
{
    const wgrid_coverage *coverage = &job->plan->coverage;
    const wgrid_tiling *tiling = &job->index->tiling;
    return (polarisation * coverage->rows + wgrid_run_row(tiling, run)) * coverage->channels +
           wgrid_run_channel(tiling, run);
}

/* Takes runs from `runs` while there is room, and expands their coordinates. */
WK_INLINE void take_runs(const wgrid_tile_job *job, const wgrid_run *runs, size_t left, batch *b)
{
    typedef double doubles __attribute__((vector_size(V_BYTES), aligned(8), may_alias));
    const wgrid_coverage coverage = job->plan->coverage;
    const wgrid_tiling tiling = job->index->tiling;
    size_t count = 0, taken = 0;
    for (; taken < left && count <= BATCH - WGRID_LONGEST_RUN; taken++) {
        wgrid_run ahead = runs[WK_MIN(taken + RUNS_AHEAD, left - 1)];
        __builtin_prefetch(coverage.uvw + 3 * wgrid_run_row(&tiling, ahead) + 1);
        size_t row = wgrid_run_row(&tiling, runs[taken]);
        const double *uvw = coverage.uvw + 3 * row;
        const double *frequency =
            wgrid_row_frequencies(&coverage, row) + wgrid_run_channel(&tiling, runs[taken]);
        double u = uvw[0], v = uvw[1], w = uvw[2];
        size_t length = wgrid_run_length(runs[taken]);
        for (size_t i = 0; i < length; i += V_BYTES / sizeof(double)) {
            doubles hertz = *(const doubles *)(frequency + i);
            *(doubles *)(b->u + count + i) = u * hertz;
            *(doubles *)(b->v + count + i) = v * hertz;
            *(doubles *)(b->w + count + i) = w * hertz;
        }
        count += length;
    }
    b->runs = runs;
    b->run_count = taken;
    b->count = count;
    b->padded = wk_round_up(count, PADDING);
    double u = b->u[0], v = b->v[0], w = b->w[0];
#pragma omp simd
    for (size_t i = count; i < count + PADDING; i++) {
        b->u[i] = u;
        b->v[i] = v;
        b->w[i] = w;
    }
}

WK_INLINE void locate_batch(const wgrid_geometry *shared, const wgrid_tile *tile,
                            const buffer_shape *shape, bool deep, batch *b)
{
    const wgrid_geometry g = *shared;
    double row = shape->row, cell = shape->cell, corner = tile->v * row + tile->u * cell;
    double plane = tile->plane;
    size_t count = b->padded;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        wgrid_place at = wgrid_locate(&g, b->u[i], b->v[i], b->w[i]);
        b->offset[i] = (int32_t)(at.v * row + at.u * cell - corner);
        b->sign[i] = (real)at.sign;
        b->t_u[i] = (real)at.t_u;
        b->t_v[i] = (real)at.t_v;
        if (deep) {
            b->t_w[i] = (real)at.t_w;
            b->first_lane[i] = (int32_t)(at.w - plane);
        }
    }
}

WK_INLINE bool is_shifted(const wgrid_geometry *g)
{
    return g->u.shift != 0 || g->v.shift != 0 || g->w.shift != 0;
}

WK_INLINE void find_shifts(const wgrid_geometry *shared, batch *b)
{
    const wgrid_geometry g = *shared;
    size_t count = b->padded;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        b->angle[i] = (real)(2 * M_PI * wgrid_shift_turns(&g, b->u[i], b->v[i], b->w[i]));
    WK_TYPED(wk_cis_fast)(b->angle, b->shift, count);
}

/* Visibilities lie along the lanes. Mirrored taps differ in the sign of their odd powers alone. */
WK_INLINE void evaluate_taps(const tap_series *table, const wgrid_kernel *kernel, const real *t,
                             size_t count, real taps[][ROOM])
{
    int support = kernel->support, top = kernel->degree & ~1;
    for (int j = 0; 2 * j < support; j++)
        for (size_t i = 0; i < count; i += LANES) {
            const real *series = table[j];
            vreal x = v_load(t + i), square = x * x;
            vreal even = v_set(series[top]), odd = v_set(series[top + 1]);
            for (int power = top - 2; power >= 0; power -= 2) {
                even = v_fma(even, square, v_set(series[power]));
                odd = v_fma(odd, square, v_set(series[power + 1]));
            }
            v_store(taps[j] + i, v_fma(odd, x, even));
            v_store(taps[support - 1 - j] + i, v_fnma(odd, x, even));
        }
}

/* Taps lie along the lanes. Several visibilities at once hide the latency of Horner's rule. */
WK_INLINE void evaluate_lane_taps(const tap_table *table, int degree, int vectors, int vector,
                                  bool deep, batch *b)
{
    enum { WAYS = 8 };
    const real *t = deep ? b->t_w : b->t_u;
    for (size_t i = 0; i < b->count; i += WAYS) {
        const vreal *series[WAYS];
        vreal x[WAYS], sum[WAYS];
        UNROLL
        for (int way = 0; way < WAYS; way++) {
            int first_lane = deep ? b->first_lane[i + way] : 0;
            series[way] = (deep ? table->along_w : table->along_u) +
                          (first_lane * vectors + vector) * (degree + 1);
            x[way] = v_set(t[i + way]);
            sum[way] = series[way][degree];
        }
        for (int power = degree - 1; power >= 0; power--) {
            UNROLL
            for (int way = 0; way < WAYS; way++)
                sum[way] = v_fma(sum[way], x[way], series[way][power]);
        }
        UNROLL
        for (int way = 0; way < WAYS; way++)
            b->lane_taps[vector][i + way] = sum[way];
    }
}

WK_INLINE void evaluate_flat_taps(const tap_table *table, const wgrid_kernel *kernel,
                                  const buffer_shape *shape, batch *b)
{
    for (int vector = 0; vector < shape->vectors; vector++)
        evaluate_lane_taps(table, kernel->degree, shape->vectors, vector, false, b);
    evaluate_taps(table->taps, kernel, b->t_v, b->count, b->taps_v);
}

/* Works out all that does not depend on the values. */
static void WK_NAME(prepare_batch)(const wgrid_tile_job *job, const wgrid_tile *tile,
                                   const buffer_shape *shape, batch *b)
{
    const wgrid_layout *layout = &job->plan->layout;
    const tap_table *table = job->table;
    if (shape->deep) {
        locate_batch(&layout->geometry, tile, shape, true, b);
        evaluate_taps(table->taps, &layout->kernel, b->t_u, b->count, b->taps_u);
        evaluate_taps(table->taps, &layout->kernel, b->t_v, b->count, b->taps_v);
        for (int vector = 0; vector < shape->vectors; vector++)
            evaluate_lane_taps(table, layout->kernel_w.degree, shape->vectors, vector, true, b);
    } else {
        locate_batch(&layout->geometry, tile, shape, false, b);
        evaluate_flat_taps(table, &layout->kernel, shape, b);
    }
    if (is_shifted(&layout->geometry))
        find_shifts(&layout->geometry, b);
}

#endif
