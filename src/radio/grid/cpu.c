/* Table gridding on the CPU is bound by memory traffic, so the order of the work is everything.
 *
 * A large table does not fit in the cache, but a few rows of every kernel do. Each such slab is
 * swept down the grid, over sorted samples, so that the grid rows under it stay in cache too.
 * The grid is cut into bands and a band belongs to one thread, so no cell has two writers. */
#include <string.h>

#include "core/parallel.h"
#include "radio/grid/sweep.h"

enum {
    SLAB_ROWS = 5,
    SMALL_KERNEL = 16, /* up to this side, a kernel is one slab and the order of x does not pay */
    POINTS_PER_THREAD = 1 << 18,
    BANDS_PER_THREAD = 4,
    BATCH = 1 << 24 /* samples sorted at a time, which bounds the memory */
};

typedef struct {
    grid_job job; /* one batch */
    sorted_sample *samples;
    uint32_t *by_column; /* the samples' indices in order of x; NULL for small kernels */
    uint32_t *first_at;  /* [y]: the first sample whose y is at least that */
    uint32_t *band_tops;
    size_t first_row, end_row; /* the current slab */
} schedule;

/* The first half of a counting sort. Returns where the next sample of each key goes; once all are
 * placed, first_at[key] is where that key's samples begin. */
static uint32_t *count_keys(const grid_job *job, bool by_x, uint32_t *first_at)
{
    size_t keys = by_x ? job->shape.grid_width : job->shape.grid_height;
    uint32_t *next_at = first_at + 1;
    memset(first_at, 0, (keys + 2) * sizeof *first_at);
    for (size_t s = 0; s < job->count; s++)
        next_at[1 + (by_x ? job->positions[s].x : job->positions[s].y)]++;
    for (size_t key = 0; key < keys; key++)
        next_at[key + 1] += next_at[key];
    return next_at;
}

static void sort_samples(schedule *plan)
{
    const grid_job *job = &plan->job;
    if (plan->by_column) {
        uint32_t *next_at = count_keys(job, true, plan->first_at);
        for (size_t s = 0; s < job->count; s++)
            plan->by_column[next_at[job->positions[s].x]++] = s;
    }
    uint32_t *next_at = count_keys(job, false, plan->first_at);
    for (size_t i = 0; i < job->count; i++) {
        uint32_t s = plan->by_column ? plan->by_column[i] : i;
        plan->samples[next_at[job->positions[s].y]++] = (sorted_sample){job->positions[s], s};
    }
}

/* The first sample whose kernel's row `row` lies at or below the grid's row y. */
static size_t first_reaching(const schedule *plan, size_t y, size_t row)
{
    return plan->first_at[y > row ? y - row : 0];
}

/* Cuts the grid into bands with about equal shares of the slab's work, and returns their number. */
static size_t cut_bands(schedule *plan, size_t wanted)
{
    size_t height = plan->job.shape.grid_height, bands = 0;
    size_t share = wk_divide_up(plan->job.count, wanted);
    plan->band_tops[0] = 0;
    for (size_t y = 1; y < height && bands + 1 < wanted; y++)
        if (first_reaching(plan, y, plan->first_row) >= share * (bands + 1))
            plan->band_tops[++bands] = y;
    plan->band_tops[++bands] = height;
    return bands;
}

static void sweep_band(void *context, size_t band, int thread)
{
    (void)thread;
    const schedule *plan = context;
    const grid_job *job = &plan->job;
    grid_sweep sweep = {.first_row = plan->first_row,
                        .end_row = plan->end_row,
                        .top = plan->band_tops[band],
                        .bottom = plan->band_tops[band + 1]};
    /* In degridding a band owns samples. In gridding it owns cells, which higher samples reach. */
    size_t first =
        first_reaching(plan, sweep.top, job->degrid ? sweep.first_row : sweep.end_row - 1);
    sweep.samples = plan->samples + first;
    sweep.count = first_reaching(plan, sweep.bottom, sweep.first_row) - first;
    const grid_kernels *kernels = job->cell_bytes == sizeof(wk_cf32)
                                      ? WK_TABLE(wk_grid_kernels_f32)
                                      : WK_TABLE(wk_grid_kernels_f64);
    (job->degrid ? kernels->degrid : kernels->grid)(job, &sweep);
}

static wk_status run_batch(schedule *plan, const grid_job *whole, size_t done)
{
    grid_job *job = &plan->job;
    job->positions = whole->positions + done;
    job->values = (char *)whole->values + done * job->cell_bytes;
    job->count = WK_MIN(whole->count - done, BATCH);
    sort_samples(plan);

    size_t rows = job->shape.kernel_height, slab_rows = rows <= SMALL_KERNEL ? rows : SLAB_ROWS;
    size_t points = job->count * job->shape.kernel_width * slab_rows;
    int threads = wk_threads_for(&job->options.run, points / POINTS_PER_THREAD);
    for (plan->first_row = 0; plan->first_row < rows; plan->first_row = plan->end_row) {
        plan->end_row = WK_MIN(plan->first_row + slab_rows, rows);
        size_t bands = cut_bands(plan, threads > 1 ? threads * BANDS_PER_THREAD : 1);
        WK_TRY(wk_run_tasks(&(wk_run){0}, threads, bands, sweep_band, plan));
        WK_TRY(wk_report(&job->options.run,
                         (done + job->count * (plan->end_row / (double)rows)) / whole->count));
    }
    return WK_OK;
}

wk_status wk_grid_on_cpu(const grid_job *job)
{
    const wk_grid_shape *shape = &job->shape;
    WK_TRY(wk_grid_check_positions(job));
    size_t batch = WK_MIN(job->count, BATCH);
    size_t keys = WK_MAX(shape->grid_width, shape->grid_height) + 2;
    bool wide = shape->kernel_width > SMALL_KERNEL;
    schedule plan = {.job = *job,
                     .samples = wk_alloc(batch, sizeof *plan.samples),
                     .by_column = wide ? wk_alloc(batch, sizeof *plan.by_column) : NULL,
                     .first_at = wk_alloc(keys, sizeof *plan.first_at),
                     .band_tops = wk_alloc(keys, sizeof *plan.band_tops)};
    bool allocated = plan.samples && (plan.by_column || !wide) && plan.first_at && plan.band_tops;
    wk_status status = allocated ? WK_OK : WK_ERROR_MEMORY;
    for (size_t done = 0; done < job->count && status == WK_OK; done += BATCH)
        status = run_batch(&plan, job, done);
    wk_free(plan.samples);
    wk_free(plan.by_column);
    wk_free(plan.first_at);
    wk_free(plan.band_tops);
    return status;
}
