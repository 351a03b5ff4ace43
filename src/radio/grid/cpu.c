/* Table gridding on the CPU is bound by memory traffic, so the order of the work is everything.
 *
 * A large table does not fit in the cache, but a few rows of every kernel do. Each such slab is
 * swept down the grid, over sorted samples, so that the grid rows under it stay in cache too.
 * The grid is cut into bands and a band belongs to one thread, so no cell has two writers. */
#include "core/parallel.h"
#include "radio/grid/sort.h"

enum {
    WIDE_SLAB_ROWS = 5,
    NARROW_SLAB_ROWS = 8, /* more could share one set of the first-level cache, and overflow it */
    POINTS_PER_THREAD = 1 << 18,
    BANDS_PER_THREAD = 4,
    BATCH = 1 << 24 /* samples sorted at a time, which bounds the memory */
};

typedef struct {
    grid_job job; /* one batch */
    grid_order order;
    uint32_t *band_tops;
    size_t first_row, end_row; /* the current slab */
} schedule;

/* The first sample whose kernel's row `row` lies at or below the grid's row y. */
static size_t first_reaching(const schedule *plan, size_t y, size_t row)
{
    return plan->order.first_at[y > row ? y - row : 0];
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
    sweep.samples = plan->order.samples + first;
    sweep.count = first_reaching(plan, sweep.bottom, sweep.first_row) - first;
    const grid_kernels *kernels = job->cell_bytes == sizeof(wk_cf32)
                                      ? WK_TABLE(wk_grid_kernels_f32)
                                      : WK_TABLE(wk_grid_kernels_f64);
    (job->degrid ? kernels->degrid : kernels->grid)(job, &sweep);
}

static size_t rows_per_slab(const grid_job *job)
{
    size_t rows = job->shape.kernel_height;
    if (job->shape.kernel_width > GRID_NARROW_KERNEL)
        return rows <= GRID_NARROW_KERNEL ? rows : WIDE_SLAB_ROWS;
    return job->degrid ? rows : wk_divide_up(rows, wk_divide_up(rows, NARROW_SLAB_ROWS));
}

static wk_status run_batch(schedule *plan, const grid_job *whole, size_t done)
{
    grid_job *job = &plan->job;
    job->positions = whole->positions + done;
    job->values = (char *)whole->values + done * job->cell_bytes;
    job->count = WK_MIN(whole->count - done, BATCH);
    WK_TRY(wk_grid_sort(job, &plan->order));

    size_t rows = job->shape.kernel_height, slab_rows = rows_per_slab(job);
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
    if (job->count > BATCH) /* the sort checks one batch, by when earlier ones are written */
        WK_TRY(wk_grid_check_positions(job));
    schedule plan = {.job = *job,
                     .band_tops = wk_alloc(job->shape.grid_height + 1, sizeof *plan.band_tops)};
    wk_status status = plan.band_tops
                           ? wk_grid_order_create(job, WK_MIN(job->count, BATCH), &plan.order)
                           : WK_ERROR_MEMORY;
    for (size_t done = 0; done < job->count && status == WK_OK; done += BATCH)
        status = run_batch(&plan, job, done);
    wk_grid_order_free(&plan.order);
    wk_free(plan.band_tops);
    return status;
}
