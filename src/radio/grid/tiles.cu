/* Table gridding on the device. A warp keeps a tile of the grid in registers and streams past it
 * the kernels of every sample that touches it, so a point costs one load. Kernels that are much
 * narrower than a tile go point by point instead. */
#include "gpu/device.h"
#include "radio/grid/fit.h"
#include "radio/grid/tiles.h"

enum { TILE_HEIGHT = TILE_COLUMN_BYTES / sizeof(real2) };

GPU_INLINE real2 multiply_add(real2 a, real2 k, real2 sum)
{
    sum.x = gpu_fma(-a.y, k.y, gpu_fma(a.x, k.x, sum.x));
    sum.y = gpu_fma(a.y, k.x, gpu_fma(a.x, k.y, sum.y));
    return sum;
}

/* a conj(k) = conj(conj(a) k), which leaves the inner loops alone. */
GPU_INLINE real2 signed_as_kernel(const grid_arguments *job, real2 z)
{
    z.y *= job->conjugation;
    return z;
}

GPU_INLINE void add_to_cell(const grid_arguments *job, int x, int y, real2 sum)
{
    real2 *cell = (real2 *)job->grid + (size_t)y * job->shape.grid_width + x;
    atomicAdd(&cell->x, sum.x);
    atomicAdd(&cell->y, sum.y * job->conjugation);
}

GPU_INLINE real2 load_cell(const grid_arguments *job, int x, int y)
{
    return signed_as_kernel(
        job, __ldg((const real2 *)job->grid + (size_t)y * job->shape.grid_width + x));
}

/* Sums over the warp. After the first exchange even lanes carry the real part, odd the imaginary.
 */
GPU_INLINE void add_to_value(const grid_arguments *job, size_t index, real2 sum)
{
    bool odd = gpu_lane() % 2;
    real part = (odd ? sum.y : sum.x) + __shfl_xor_sync(ALL_LANES, odd ? sum.x : sum.y, 1);
    UNROLL
    for (int distance = 2; distance < WARP; distance *= 2)
        part += __shfl_xor_sync(ALL_LANES, part, distance);
    if (gpu_lane() < 2)
        atomicAdd((real *)job->values + 2 * index + odd, odd ? part * job->conjugation : part);
}

/* Sample s in the coordinates of the part on the card. False if it has no share in that part. */
GPU_INLINE bool locate(const grid_arguments *job, size_t s, binned_sample *sample)
{
    if (s >= job->count)
        return false;
    sample->x = job->positions[s].x;
    sample->y = job->positions[s].y - job->rows.first;
    sample->kernel = job->positions[s].kernel - job->kernels.first;
    sample->index = (uint32_t)s;
    return sample->y > -(int)job->shape.kernel_height && sample->y < job->rows.count &&
           sample->kernel >= 0 && sample->kernel < job->kernels.count;
}

GPU_INLINE const real2 *kernel_of(const grid_arguments *job, binned_sample sample)
{
    return (const real2 *)job->table +
           sample.kernel * (job->shape.kernel_width * job->shape.kernel_height);
}

GPU_KERNEL(grid_find_misfit, GRID_THREADS, grid_arguments, job)
{
    size_t s = gpu_thread();
    if (s < job.count && !grid_position_fits(&job.shape, job.positions[s]))
        atomicMin(job.first_misfit, (unsigned long long)s);
}

/* Point by point: a warp takes a sample. */

GPU_INLINE void take_points(const grid_arguments *job, bool degrid)
{
    binned_sample sample;
    if (!locate(job, gpu_thread() / WARP, &sample))
        return;
    int width = (int)job->shape.kernel_width, points = width * (int)job->shape.kernel_height;
    real2 zero = {0, 0}, sum = zero;
    real2 value = degrid ? zero : signed_as_kernel(job, ((const real2 *)job->values)[sample.index]);
    for (int point = gpu_lane(); point < points; point += WARP) {
        int x = sample.x + point % width, y = sample.y + point / width;
        if (y < 0 || y >= job->rows.count)
            continue;
        real2 k = __ldg(kernel_of(job, sample) + point);
        if (degrid)
            sum = multiply_add(load_cell(job, x, y), k, sum);
        else
            add_to_cell(job, x, y, multiply_add(value, k, zero));
    }
    if (degrid)
        add_to_value(job, sample.index, sum);
}

GPU_KERNEL(grid_points, GRID_THREADS, grid_arguments, job)
{
    take_points(&job, false);
}

GPU_KERNEL(degrid_points, GRID_THREADS, grid_arguments, job)
{
    take_points(&job, true);
}

/* A counting sort into bins. Afterwards bin b holds the samples from edge b to edge b + 1. */

GPU_INLINE uint32_t *bin_counter(const grid_arguments *job, binned_sample sample)
{
    size_t layer =
        sample.kernel / job->kernels_per_group * job->shares + sample.index % job->shares;
    size_t row = layer * job->bins_high + (sample.y + job->lead) / BIN_SIDE;
    return job->bin_edges + 1 + row * job->bins_wide + sample.x / BIN_SIDE;
}

GPU_KERNEL(grid_count_bins, GRID_THREADS, grid_arguments, job)
{
    binned_sample sample;
    if (locate(&job, gpu_thread(), &sample))
        atomicAdd(bin_counter(&job, sample), 1U);
}

GPU_KERNEL(grid_fill_bins, GRID_THREADS, grid_arguments, job)
{
    binned_sample sample;
    if (locate(&job, gpu_thread(), &sample))
        job.binned[atomicAdd(bin_counter(&job, sample), 1U)] = sample;
}

/* Tile by tile. */

typedef struct {
    int left, top, rows;
    bool used;
    real2 column[TILE_HEIGHT]; /* this lane's cells */
} grid_tile;

/* Takes the tile's rows from `first` to `end`; `element` is the kernel's, over row 0. In gridding
 * `z` is the sample's value; in degridding it is the sum, which is returned. */
GPU_INLINE real2 take_rows(grid_tile *tile, const real2 *element, int width, int first, int end,
                           real2 z, bool degrid)
{
    UNROLL
    for (int row = 0; row < TILE_HEIGHT; row++, element += width) {
        if (row < first || row >= end)
            continue;
        if (degrid)
            z = multiply_add(tile->column[row], __ldg(element), z);
        else
            tile->column[row] = multiply_add(z, __ldg(element), tile->column[row]);
    }
    return z;
}

GPU_INLINE void meet_sample(const grid_arguments *job, grid_tile *tile, binned_sample sample,
                            bool degrid)
{
    int width = (int)job->shape.kernel_width, height = (int)job->shape.kernel_height;
    int i = tile->left - sample.x, j = tile->top - sample.y; /* the tile's corner, in the kernel */
    int first = -j, end = WK_MIN(height - j, tile->rows);
    if (i <= -TILE_WIDTH || i >= width || first >= tile->rows || end <= 0)
        return;
    tile->used = true;
    real2 z = {0, 0};
    i += gpu_lane();
    if (i >= 0 && i < width) {
        const real2 *element = kernel_of(job, sample) + ((ptrdiff_t)j * width + i);
        if (!degrid)
            z = signed_as_kernel(job, __ldg((const real2 *)job->values + sample.index));
        /* The usual case has no tests, so its loads are all in flight together. */
        z = first <= 0 && end == TILE_HEIGHT
                ? take_rows(tile, element, width, 0, TILE_HEIGHT, z, degrid)
                : take_rows(tile, element, width, first, end, z, degrid);
    }
    if (degrid)
        add_to_value(job, sample.index, z);
}

GPU_INLINE void start_tile(const grid_arguments *job, grid_tile *tile, bool degrid)
{
    int x = tile->left + gpu_lane();
    UNROLL
    for (int row = 0; row < TILE_HEIGHT; row++) {
        real2 zero = {0, 0};
        bool inside = row < tile->rows && x < (int)job->shape.grid_width;
        tile->column[row] = degrid && inside ? load_cell(job, x, tile->top + row) : zero;
    }
}

GPU_INLINE void take_tile(const grid_arguments *job, bool degrid)
{
    size_t number = gpu_thread() / WARP, row_of_tiles = number / job->tiles_wide;
    if (number >= job->tile_count)
        return;
    grid_tile tile;
    tile.left = (int)(number % job->tiles_wide) * TILE_WIDTH;
    tile.top = (int)(row_of_tiles % job->tiles_high) * TILE_HEIGHT;
    tile.rows = WK_MIN(job->rows.count - tile.top, (int)TILE_HEIGHT);
    tile.used = false;

    int bin_row = tile.top / BIN_SIDE,
        last_bin_row = (tile.top + tile.rows - 1 + job->lead) / BIN_SIDE;
    int left = WK_MAX(tile.left - (int)job->shape.kernel_width + 1, 0) / BIN_SIDE;
    int right = (tile.left + TILE_WIDTH - 1) / BIN_SIDE + 1;
    size_t layer = row_of_tiles / job->tiles_high;
    const uint32_t *edges = job->bin_edges + (layer * job->bins_high + bin_row) * job->bins_wide;
    for (; edges[left] == edges[right]; bin_row++, edges += job->bins_wide)
        if (bin_row == last_bin_row)
            return; /* most tiles meet no sample, and need not read the grid */

    start_tile(job, &tile, degrid);
    for (; bin_row <= last_bin_row; bin_row++, edges += job->bins_wide)
        for (uint32_t s = edges[left], end = edges[right]; s < end; s++)
            meet_sample(job, &tile, job->binned[s], degrid);
    if (degrid || !tile.used || tile.left + gpu_lane() >= (int)job->shape.grid_width)
        return;
    UNROLL
    for (int row = 0; row < TILE_HEIGHT; row++)
        if (row < tile.rows)
            add_to_cell(job, tile.left + gpu_lane(), tile.top + row, tile.column[row]);
}

GPU_KERNEL(grid_tiles, GRID_THREADS, grid_arguments, job)
{
    take_tile(&job, false);
}

GPU_KERNEL(degrid_tiles, GRID_THREADS, grid_arguments, job)
{
    take_tile(&job, true);
}
