/* Drives table gridding on the GPU. A band of the grid and a part of the table stay on the card
 * while the samples pass in pieces. Usually the band and the part are the whole. */
#include "core/parallel.h"
#include "gpu/gpu.h"
#include "radio/grid/job.h"
#include "radio/grid/tiles.h"

enum {
    NARROW_KERNEL = 16,          /* up to this width, most of a tile's lanes would idle */
    GROUP_BYTES = 16 << 20,      /* of kernels, which should stay in the L2 cache */
    SAMPLES_PER_LAYER = 1 << 16, /* bounds the work of one warp where the samples crowd together */
    MOST_SAMPLES = 1 << 30       /* in a piece, since bins count in 32 bits */
};

#define KERNEL(job, name) ((job)->cell_bytes == sizeof(wk_cf32) ? name "_f32" : name "_f64")

static size_t blocks_for(size_t threads)
{
    return wk_divide_up(threads, GRID_THREADS);
}

static size_t kernel_bytes(const grid_job *job)
{
    return job->shape.kernel_width * job->shape.kernel_height * job->cell_bytes;
}

static wk_status check_device_positions(wk_gpu *gpu, const grid_job *job)
{
    grid_arguments check = {.shape = job->shape,
                            .positions = job->positions,
                            .count = job->count,
                            .first_misfit = wk_gpu_start_search(gpu)};
    wk_gpu_launch(gpu, "grid_find_misfit_f32", blocks_for(job->count), GRID_THREADS, &check);
    size_t index;
    wk_grid_position misfit;
    if (wk_gpu_found(gpu, check.first_misfit, job->positions, sizeof misfit, &index, &misfit))
        return wk_grid_misfit(&job->shape, misfit, index);
    return WK_OK;
}

static wk_status check_arrays(wk_gpu *gpu, const grid_job *job)
{
    const void *arrays[] = {job->kernels, job->values, job->grid};
    for (size_t i = 0; i < WK_LENGTH(arrays); i++)
        if ((uintptr_t)arrays[i] % job->cell_bytes && wk_gpu_holds(gpu, arrays[i]))
            return wk_fail(WK_ERROR_ARGUMENT,
                           "a complex array on the GPU must be aligned to %zu bytes",
                           job->cell_bytes);
    return wk_gpu_holds(gpu, job->positions) ? check_device_positions(gpu, job)
                                             : wk_grid_check_positions(job);
}

/* Sets the bins and tiles of a piece, and returns the number of layers. There are no more layers
 * than keep the bins' counters as few as the samples, or than the first has. */
static size_t plan_layers(const grid_job *job, grid_arguments *piece)
{
    piece->lead = (int)job->shape.kernel_height - 1;
    piece->bins_wide = (int)wk_divide_up(job->shape.grid_width, BIN_SIDE);
    piece->bins_high = (int)wk_divide_up(piece->rows.count + piece->lead, BIN_SIDE);
    piece->tiles_wide = (int)wk_divide_up(job->shape.grid_width, TILE_WIDTH);
    piece->tiles_high = (int)wk_divide_up(piece->rows.count, TILE_COLUMN_BYTES / job->cell_bytes);

    size_t most = 1 + 2 * piece->count / ((size_t)piece->bins_wide * piece->bins_high);
    size_t groups =
        WK_MIN(wk_divide_up(piece->kernels.count * kernel_bytes(job), GROUP_BYTES), most);
    piece->kernels_per_group = (int)wk_divide_up(piece->kernels.count, groups);
    piece->shares =
        (int)WK_MIN(wk_divide_up(piece->count, groups * SAMPLES_PER_LAYER), most / groups);
    return groups * piece->shares;
}

static void launch_tiles(wk_gpu *gpu, const grid_job *job, grid_arguments *piece)
{
    size_t layers = plan_layers(job, piece), bins = layers * piece->bins_high * piece->bins_wide;
    piece->tile_count = layers * piece->tiles_high * piece->tiles_wide;
    piece->bin_edges = wk_gpu_zeroed(gpu, (bins + 1) * sizeof *piece->bin_edges);
    piece->binned = wk_gpu_scratch(gpu, piece->count * sizeof *piece->binned);
    if (!wk_gpu_ok(gpu))
        return;
    wk_gpu_launch(gpu, "grid_count_bins_f32", blocks_for(piece->count), GRID_THREADS, piece);
    wk_gpu_exclusive_scan(gpu, piece->bin_edges + 1, bins);
    wk_gpu_launch(gpu, "grid_fill_bins_f32", blocks_for(piece->count), GRID_THREADS, piece);
    wk_gpu_launch(gpu, job->degrid ? KERNEL(job, "degrid_tiles") : KERNEL(job, "grid_tiles"),
                  blocks_for(piece->tile_count * TILE_WIDTH), GRID_THREADS, piece);
}

/* Degridded values are summed over the passes, starting from zero. */
static void *values_on_card(wk_gpu *gpu, const grid_job *job, const grid_arguments *piece,
                            size_t done)
{
    void *values = (char *)job->values + done * job->cell_bytes;
    size_t bytes = piece->count * job->cell_bytes;
    if (!job->degrid)
        return (void *)wk_gpu_input(gpu, values, bytes);
    if (piece->rows.first > 0 || piece->kernels.first > 0)
        return wk_gpu_update(gpu, values, bytes);
    void *sums = wk_gpu_output(gpu, values, bytes);
    wk_gpu_fill(gpu, sums, 0, bytes);
    return sums;
}

static wk_status run_pass(const grid_job *job, grid_span rows, grid_span kernels)
{
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(&job->options.run, &gpu));
    size_t row_bytes = job->shape.grid_width * job->cell_bytes;
    void *band = (char *)job->grid + rows.first * row_bytes;
    grid_arguments piece = {.shape = job->shape,
                            .rows = rows,
                            .kernels = kernels,
                            .conjugation = job->options.conjugate ? -1 : 1};
    piece.table = wk_gpu_input(gpu, (const char *)job->kernels + kernels.first * kernel_bytes(job),
                               kernels.count * kernel_bytes(job));
    piece.grid = job->degrid ? (void *)wk_gpu_input(gpu, band, rows.count * row_bytes)
                             : wk_gpu_update(gpu, band, rows.count * row_bytes);

    size_t copied = (wk_gpu_holds(gpu, job->positions) ? 0 : sizeof *job->positions) +
                    (wk_gpu_holds(gpu, job->values) ? 0 : job->cell_bytes);
    size_t binning = sizeof(binned_sample) + 3 * sizeof *piece.bin_edges;
    size_t step =
        wk_gpu_piece_size(gpu, WK_MIN(job->count, MOST_SAMPLES), copied + binning, copied);
    for (size_t done = 0; done < job->count && wk_gpu_next_piece(gpu, done, job->count);
         done += step) {
        piece.count = WK_MIN(job->count - done, step);
        piece.positions =
            wk_gpu_input(gpu, job->positions + done, piece.count * sizeof *job->positions);
        piece.values = values_on_card(gpu, job, &piece, done);
        if (job->shape.kernel_width > NARROW_KERNEL)
            launch_tiles(gpu, job, &piece);
        else
            wk_gpu_launch(gpu,
                          job->degrid ? KERNEL(job, "degrid_points") : KERNEL(job, "grid_points"),
                          blocks_for(piece.count * TILE_WIDTH), GRID_THREADS, &piece);
    }
    return wk_gpu_end(gpu);
}

/* How many of an array's items go on the card at once: all, if they are there already. */
static size_t items_per_pass(wk_gpu *gpu, const void *array, size_t count, size_t item_bytes)
{
    size_t fit = wk_gpu_holds(gpu, array) ? count : wk_gpu_room(gpu) / 3 / item_bytes;
    return WK_MAX(WK_MIN(count, fit), 1);
}

wk_status wk_grid_on_cuda(const grid_job *job)
{
    size_t height = job->shape.grid_height,
           kernel_count = WK_MIN(job->shape.kernel_count, INT32_MAX);
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(&job->options.run, &gpu));
    wk_gpu_note(gpu, check_arrays(gpu, job));
    size_t rows = items_per_pass(gpu, job->grid, height, job->shape.grid_width * job->cell_bytes);
    size_t kernels = items_per_pass(gpu, job->kernels, kernel_count, kernel_bytes(job));
    WK_TRY(wk_gpu_end(gpu));

    for (size_t y = 0; y < height && job->count > 0; y += rows)
        for (size_t k = 0; k < kernel_count; k += kernels)
            WK_TRY(run_pass(job, (grid_span){y, WK_MIN(rows, height - y)},
                            (grid_span){k, WK_MIN(kernels, kernel_count - k)}));
    return WK_OK;
}
