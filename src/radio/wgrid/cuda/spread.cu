/* Between sorted values and one plane. A mirrored plane shares the cells of its positive twin:
 * its u and v are negated, and its values conjugated. */
#include "radio/wgrid/cuda/device.h"

enum {
    PATCH = BY_PRECISION(WGRID_PATCH_F32, WGRID_PATCH_F64),
    LANES_V = 8, /* a warp's lanes stand in rows of this many */
    CELLS_U = PATCH / (WARP / LANES_V),
    CELLS_V = PATCH / LANES_V,
    TERMS = WGRID_MAX_DEGREE + 1,
};

/* Tap j, in its even and odd parts: their sum is the tap, and their difference its mirror image. */
GPU_INLINE real2 tap_parts(const real *taps, int degree, int j, real t)
{
    const real2 *pairs = (const real2 *)(taps + j * TERMS);
    real2 sum = __ldg(pairs + degree / 2);
    for (int pair = degree / 2 - 1; pair >= 0; pair--) {
        real2 next = __ldg(pairs + pair);
        sum.x = gpu_fma(sum.x, t * t, next.x);
        sum.y = gpu_fma(sum.y, t * t, next.y);
    }
    sum.y *= t;
    return sum;
}

/* The factors of a value's two parts in this plane: zero if its kernel does not reach it. */
GPU_INLINE real2 plane_factors(const wgrid_arguments *job, wgrid_place at)
{
    int j = job->plane - (int)at.w;
    real tap = 0;
    if (j >= 0 && j < job->support_w) {
        const real *taps = (const real *)job->taps + WGRID_MAX_SUPPORT * TERMS;
        real2 parts = tap_parts(taps, job->degree_w, j, (real)at.t_w);
        tap = parts.x + parts.y;
    }
    real2 factors = {tap, job->plane < job->geometry.w.zero ? -tap : tap};
    return factors;
}

GPU_INLINE int direction_of(const wgrid_arguments *job)
{
    return job->plane < job->geometry.w.zero ? -1 : 1;
}

/* Where a stored cell lies in the transform. */
GPU_INLINE int row_at(const wgrid_arguments *job, int cell)
{
    const wgrid_axis *u = &job->geometry.u;
    return wgrid_wrap(direction_of(job) * (cell - u->zero), u->cells);
}

GPU_INLINE int column_at(const wgrid_arguments *job, int cell)
{
    const wgrid_axis *v = &job->geometry.v;
    return wgrid_wrap(direction_of(job) * (cell - v->zero) + v->cells / 2, v->cells);
}

/* Gridding. Each lane prepares one value; then the warp adds them in turn to a patch of cells in
 * its registers, which goes to the plane whenever the bin changes. */

typedef struct __attribute__((aligned(16))) {
    real2 value;
    int left_u, left_v; /* the patch's first cell */
    real taps_u[PATCH]; /* zero outside the kernel */
    real taps_v[PATCH]; /* by lane, whose cells are LANES_V apart */
} prepared;

typedef struct {
    int left_u, left_v;
    real2 cells[CELLS_U][CELLS_V];
} patch;

GPU_INLINE int slot_v(int cell)
{
    return cell % LANES_V * CELLS_V + cell / LANES_V;
}

GPU_INLINE void prepare(const wgrid_arguments *job, unsigned sorted, prepared *p)
{
    wgrid_place at = place_of(job, job->piece.order[sorted]);
    real2 value = ((const real2 *)job->values)[sorted], factors = plane_factors(job, at);
    int u = (int)at.u % job->piece.side, v = (int)at.v % job->piece.side;
    p->value.x = value.x * factors.x;
    p->value.y = value.y * factors.y;
    p->left_u = (int)at.u - u;
    p->left_v = (int)at.v - v;
    UNROLL
    for (int i = 0; i < PATCH; i++)
        p->taps_u[i] = p->taps_v[i] = 0;
    for (int j = 0, mirror = job->support - 1; j <= mirror; j++, mirror--) {
        real2 along_u = tap_parts((const real *)job->taps, job->degree, j, (real)at.t_u);
        real2 along_v = tap_parts((const real *)job->taps, job->degree, j, (real)at.t_v);
        p->taps_u[u + j] = along_u.x + along_u.y;
        p->taps_u[u + mirror] = along_u.x - along_u.y;
        p->taps_v[slot_v(v + j)] = along_v.x + along_v.y;
        p->taps_v[slot_v(v + mirror)] = along_v.x - along_v.y;
    }
}

GPU_INLINE void add_to_cell(const wgrid_arguments *job, size_t cell, real2 sum)
{
    if (sum.x == 0 && sum.y == 0)
        return;
    if (job->wide_cells) {
        atomicAdd(job->wide_cells + 2 * cell, (double)sum.x);
        atomicAdd(job->wide_cells + 2 * cell + 1, (double)sum.y);
    } else {
        atomicAdd((real *)job->cells + 2 * cell, sum.x);
        atomicAdd((real *)job->cells + 2 * cell + 1, sum.y);
    }
}

/* Empties the patch into the plane. */
GPU_INLINE void flush(const wgrid_arguments *job, patch *sums)
{
    const wgrid_geometry *g = &job->geometry;
    UNROLL
    for (int i = 0; i < CELLS_U; i++) {
        size_t u = row_at(job, sums->left_u + gpu_lane() / LANES_V * CELLS_U + i);
        UNROLL
        for (int j = 0; j < CELLS_V; j++) {
            int v = column_at(job, sums->left_v + gpu_lane() % LANES_V + j * LANES_V);
            add_to_cell(job, u * g->v.cells + v, sums->cells[i][j]);
            sums->cells[i][j].x = sums->cells[i][j].y = 0;
        }
    }
}

GPU_INLINE void add_to_patch(const prepared *p, patch *sums)
{
    const real *taps_u = p->taps_u + gpu_lane() / LANES_V * CELLS_U;
    const real *taps_v = p->taps_v + gpu_lane() % LANES_V * CELLS_V;
    UNROLL
    for (int j = 0; j < CELLS_V; j++) {
        real re = p->value.x * taps_v[j], im = p->value.y * taps_v[j];
        UNROLL
        for (int i = 0; i < CELLS_U; i++) {
            sums->cells[i][j].x = gpu_fma(re, taps_u[i], sums->cells[i][j].x);
            sums->cells[i][j].y = gpu_fma(im, taps_u[i], sums->cells[i][j].y);
        }
    }
}

GPU_KERNEL(wgrid_spread, WGRID_THREADS, wgrid_arguments, job)
{
    __shared__ prepared staged[WGRID_THREADS];
    const prepared *of_warp = staged + gpu_warp() * WARP;
    unsigned first = job.first + (unsigned)(gpu_thread() / WARP) * job.chunk;
    unsigned end = WK_MIN(first + job.chunk, job.end);
    patch sums = {0, 0, {{{0, 0}}}};
    for (; first < end; first += WARP) {
        unsigned count = WK_MIN(end - first, (unsigned)WARP);
        if ((unsigned)gpu_lane() < count)
            prepare(&job, first + gpu_lane(), &staged[threadIdx.x]);
        __syncwarp();
        for (const prepared *p = of_warp; p < of_warp + count; p++) {
            if (p->left_u != sums.left_u || p->left_v != sums.left_v) {
                flush(&job, &sums);
                sums.left_u = p->left_u;
                sums.left_v = p->left_v;
            }
            add_to_patch(p, &sums);
        }
        __syncwarp();
    }
    flush(&job, &sums);
}

/* Degridding. A thread takes a value; its neighbours read the same patch, from the cache. */

GPU_INLINE real2 add_scaled(real2 sum, real factor, real2 z)
{
    sum.x = gpu_fma(factor, z.x, sum.x);
    sum.y = gpu_fma(factor, z.y, sum.y);
    return sum;
}

GPU_INLINE real tap_at(const wgrid_arguments *job, int j, real t)
{
    real2 parts = tap_parts((const real *)job->taps, job->degree, j, t);
    return parts.x + parts.y;
}

/* The cells under a kernel, from the first of the transform's that it covers. */
typedef struct {
    int u, v;
    real t_u, t_v;
} footprint;

GPU_INLINE const real2 *row_of(const wgrid_arguments *job, int u)
{
    const wgrid_geometry *g = &job->geometry;
    return (const real2 *)job->cells + (size_t)(u < g->u.cells ? u : u - g->u.cells) * g->v.cells;
}

/* A constant support keeps the taps in registers, and makes a cell's offset part of its load. */
GPU_INLINE real2 sum_inside(const wgrid_arguments *job, footprint at, int support)
{
    real taps_v[WGRID_MAX_SUPPORT];
    UNROLL
    for (int j = 0; 2 * j < support; j++) {
        real2 parts = tap_parts((const real *)job->taps, job->degree, j, at.t_v);
        taps_v[j] = parts.x + parts.y;
        taps_v[support - 1 - j] = parts.x - parts.y;
    }
    real2 sum = {0, 0};
    for (int i = 0; i < job->support; i++) {
        const real2 *row = row_of(job, at.u + i) + at.v;
        real2 row_sum = {0, 0};
        UNROLL
        for (int j = 0; j < support; j++)
            row_sum = add_scaled(row_sum, taps_v[j], __ldg(row + j));
        sum = add_scaled(sum, tap_at(job, i, at.t_u), row_sum);
    }
    return sum;
}

GPU_INLINE real2 sum_wrapped(const wgrid_arguments *job, footprint at)
{
    real2 sum = {0, 0};
    for (int j = 0; j < job->support; j++) {
        int v = (at.v + j) % job->geometry.v.cells;
        real tap = tap_at(job, j, at.t_v);
        for (int i = 0; i < job->support; i++)
            sum = add_scaled(sum, tap * tap_at(job, i, at.t_u), __ldg(row_of(job, at.u + i) + v));
    }
    return sum;
}

#define SUPPORT_CASE(support)                                                                      \
    case support:                                                                                  \
        return sum_inside(job, at, support);

/* A mirrored kernel is the same kernel at -t, from its other end. */
GPU_INLINE real2 interpolate(const wgrid_arguments *job, wgrid_place place)
{
    int direction = direction_of(job), back = direction < 0 ? job->support - 1 : 0;
    footprint at = {row_at(job, (int)place.u + back), column_at(job, (int)place.v + back),
                    direction * (real)place.t_u, direction * (real)place.t_v};
    switch (at.v + job->support <= job->geometry.v.cells ? job->support : 0) {
        WGRID_EACH_SUPPORT(SUPPORT_CASE)
    }
    return sum_wrapped(job, at);
}

GPU_KERNEL(wgrid_interpolate, WGRID_THREADS, wgrid_arguments, job)
{
    FOR_EACH_ITEM (unsigned, sorted, job.first, job.end) {
        wgrid_place at = place_of(&job, job.piece.order[sorted]);
        real2 factors = plane_factors(&job, at);
        if (factors.x == 0)
            continue;
        real2 sum = interpolate(&job, at), *value = (real2 *)job.values + sorted;
        value->x = gpu_fma(factors.x, sum.x, value->x);
        value->y = gpu_fma(factors.y, sum.y, value->y);
    }
}
