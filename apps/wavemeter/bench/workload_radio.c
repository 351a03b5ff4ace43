/* Table gridding: the 8 x 8 oversampled kernels of one w-plane, on a grid that fits in L3. */
#include <wavekern/grid.h>

#include "workload.h"

enum { GRID_SIDE = 1024, KERNEL_SIDE = 129, KERNELS = 64, SAMPLES = 4000 };

static const wk_grid_shape shape = {GRID_SIDE, GRID_SIDE, KERNEL_SIDE, KERNEL_SIDE, KERNELS};

typedef struct {
    wk_cf32 *kernels, *values, *grid;
    wk_grid_position positions[SAMPLES];
} arguments;

static wk_status grid(void *context)
{
    const arguments *given = context;
    return wk_grid_cf32(&shape, given->kernels, given->positions, given->values, given->grid,
                        SAMPLES, NULL);
}

static wk_status degrid(void *context)
{
    const arguments *given = context;
    return wk_degrid_cf32(&shape, given->kernels, given->positions, given->grid, given->values,
                          SAMPLES, NULL);
}

static workload table_workload(wk_status (*call)(void *), size_t cells_written)
{
    const size_t kernel_cells = KERNEL_SIDE * KERNEL_SIDE, grid_cells = GRID_SIDE * GRID_SIDE;
    const size_t footprint = sizeof(wk_cf32) * (KERNELS * kernel_cells + grid_cells + SAMPLES) +
                             sizeof(wk_grid_position) * SAMPLES;
    workload work = {.element = "sample x kernel cell",
                     .elements = (double)(SAMPLES * kernel_cells),
                     .flops = 8.0 * (double)(SAMPLES * kernel_cells),
                     .bytes_read = (double)footprint,
                     .bytes_written = (double)(sizeof(wk_cf32) * cells_written),
                     .footprint = footprint,
                     .call = call};
    array_pool *pool = &work.pool;
    const value_range unit = {-1, 1}, corner = {0, GRID_SIDE - KERNEL_SIDE},
                      kernel = {0, KERNELS - 0.5};
    arguments *given = work.arguments = pool_array(pool, 1, sizeof *given);
    given->kernels = pool_random_array(pool, 2 * KERNELS * kernel_cells, sizeof(float), unit);
    given->values = pool_random_array(pool, 2 * SAMPLES, sizeof(float), unit);
    given->grid = pool_random_array(pool, 2 * grid_cells, sizeof(float), unit);
    for (size_t i = 0; i < SAMPLES; i++) {
        given->positions[i].x = (int32_t)pool_random(pool, corner);
        given->positions[i].y = (int32_t)pool_random(pool, corner);
        given->positions[i].kernel = (int32_t)pool_random(pool, kernel);
    }
    return work;
}

workload grid_workload(void)
{
    return table_workload(grid, GRID_SIDE * GRID_SIDE);
}

workload degrid_workload(void)
{
    return table_workload(degrid, SAMPLES);
}
