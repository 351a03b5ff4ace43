#ifndef WK_BENCH_GRID_WORKLOAD_H
#define WK_BENCH_GRID_WORKLOAD_H

#include <wavekern/grid.h>

typedef struct {
    const char *name;
    size_t count, grid_side, spread; /* samples lie evenly over the middle `spread` cells */
    size_t kernel_side, planes, planes_hit;
} grid_case;

typedef struct {
    wk_grid_shape shape;
    wk_cf32 *kernels, *values, *grid;
    wk_grid_position *positions;
    size_t count;
} grid_workload;

/* The defaults of ASKAP's tConvolve benchmark. */
extern const grid_case TCONVOLVE;

/* Random kernels, values and grid, with 8 x 8 oversampling. */
grid_workload grid_workload_make(const grid_case *spec);
void grid_workload_free(grid_workload *work);
double grid_workload_points(const grid_workload *work);

/* The baselines, on a grid_workload. */
void plain_grid(void *workload);
void plain_degrid(void *workload);

#endif
