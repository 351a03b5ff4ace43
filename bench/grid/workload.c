#include "grid/workload.h"

#include <stdlib.h>

#include "harness/bench.h"

enum { OFFSETS = 8 * 8 };

const grid_case TCONVOLVE = {"tconvolve", 160000, 4096, 1868, 129, 33, 17};

static wk_cf32 *random_complex(size_t count)
{
    return (wk_cf32 *)bench_random_f32(2 * count, -1, 1);
}

static int32_t random_in_middle(size_t range, size_t middle)
{
    return (int32_t)((range - middle) / 2 + lrand48() % middle);
}

grid_workload grid_workload_make(const grid_case *spec)
{
    size_t side = spec->grid_side, support = spec->kernel_side, kernels = spec->planes * OFFSETS;
    grid_workload work = {.shape = {side, side, support, support, kernels},
                          .kernels = random_complex(kernels * support * support),
                          .values = random_complex(spec->count),
                          .grid = random_complex(side * side),
                          .positions = bench_alloc(spec->count, sizeof *work.positions),
                          .count = spec->count};
    for (size_t s = 0; s < work.count; s++) {
        work.positions[s].x = random_in_middle(side - support, spec->spread);
        work.positions[s].y = random_in_middle(side - support, spec->spread);
        work.positions[s].kernel = random_in_middle(kernels, spec->planes_hit * OFFSETS);
    }
    return work;
}

void grid_workload_free(grid_workload *work)
{
    wk_free(work->kernels);
    wk_free(work->values);
    wk_free(work->grid);
    wk_free(work->positions);
}

double grid_workload_points(const grid_workload *work)
{
    return (double)(work->count * work->shape.kernel_width * work->shape.kernel_height);
}
