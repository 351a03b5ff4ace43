/* Runs a plan on the CPU. Each pass holds as many planes as fit: gridding spreads the tiles over
 * them and then transforms each into the image; degridding does the reverse. */
#include <string.h>

#include "core/parallel.h"
#include "radio/wgrid/cpu/kernels.h"

enum {
    WORK_PER_THREAD = 1 << 15, /* visibilities and pixels */
    CHEAP_BYTES = 1 << 28,     /* of planes: never worth another pass */
    CLEARED_AT_ONCE = 2 << 20,
};

/* The bytes of planes, for each thread, that repay measuring the transforms. */
static const double WORTH_MEASURING = 8e9;

typedef struct {
    wk_wgrid_plan *plan;
    const wgrid_tile_kernels *tiles;
    const wgrid_plane_kernels *planes;
    wgrid_index index;
    wgrid_stack stack;
    size_t most_blocks;
    int threads;
    size_t workspace_bytes;
    char *workspaces;
    void *table, *halfway;
    wgrid_strip *strips;
    void *model;            /* the corrected images that degridding transforms */
    void *vis;              /* between the halves of the normal operator, made on first use */
    size_t steps, finished; /* of the current call, for its progress */
} cpu_engine;

typedef void kernel_task(void *job, size_t index, void *workspace);

typedef struct {
    cpu_engine *engine;
    kernel_task *task;
    void *job;
} step;

static const wgrid_tile_kernels *tile_kernels(int bits)
{
    return bits == 32 ? WK_TABLE(wgrid_tiles_f32) : WK_TABLE(wgrid_tiles_f64);
}

static bool advance(cpu_engine *e, int start)
{
    return wgrid_stack_advance(&e->stack, &e->plan->layout, &e->index, start, e->most_blocks);
}

static bool next_pass(cpu_engine *e)
{
    return advance(e, e->stack.first + e->stack.count);
}

/* Planning */

static wgrid_prices cpu_prices(int bits)
{
    double size = bits / 32.0;
    return (wgrid_prices){.pairs = tile_kernels(bits)->pairs,
                          .deep_update = 0.33,
                          .flat_update = 1.2,
                          .transform = 1.5 * size,
                          .pixel = 1.5,
                          .stored_cell = 8 * size};
}

/* A tile's buffer should stay in the first-level cache. */
static wgrid_tiling choose_tiling(const wk_wgrid_plan *plan, int pairs)
{
    if (!plan->layout.geometry.deep)
        return (wgrid_tiling){
            .cells_u = 2 * WGRID_BLOCK, .cells_v = 2 * WGRID_BLOCK, .thickness = 1, .depth = 1};
    int support = plan->layout.kernel_w.support, depth = (int)wk_round_up(support, pairs);
    return (wgrid_tiling){.cells_u = WGRID_BLOCK,
                          .cells_v = WGRID_BLOCK,
                          .thickness = depth - support + 1,
                          .depth = depth};
}

static wk_status allocate_workspaces(cpu_engine *e)
{
    wk_wgrid_plan *plan = e->plan;
    const wgrid_geometry *g = &plan->layout.geometry;
    const wgrid_tiling *tiling = &e->index.tiling;
    size_t work = plan->info.visibilities + (size_t)g->nx * g->ny;
    e->threads = wk_threads_for(&plan->options.run, work / WORK_PER_THREAD);
    size_t bytes = WK_MAX(e->tiles->workspace_bytes(plan, tiling), e->planes->workspace_bytes(g));
    e->workspace_bytes = wk_round_up(bytes, 128);
    WK_TRY(wgrid_allocate(plan, e->threads, e->workspace_bytes, &e->workspaces));
    WK_TRY(wgrid_allocate(plan, 1, e->tiles->table_bytes(plan, tiling), &e->table));
    e->tiles->fill_table(plan, tiling, e->table);
    return WK_OK;
}

typedef struct {
    size_t blocks, strips; /* the most that are held at once */
} demand;

/* Goes through the passes without doing their work, and counts them and their planes. */
static demand rehearse(cpu_engine *e)
{
    wk_wgrid_info *info = &e->plan->info;
    demand most = {0, 0};
    info->passes = info->planes = 0;
    for (bool more = advance(e, 0); more; more = next_pass(e)) {
        info->passes++;
        most.blocks = WK_MAX(most.blocks, e->stack.blocks);
        for (int q = e->stack.first; q < e->stack.first + e->stack.count; q++) {
            size_t strips = wgrid_list_strips(&e->stack, &e->plan->layout.geometry, q, NULL);
            most.strips = WK_MAX(most.strips, strips);
            info->planes += strips > 0;
        }
    }
    return most;
}

/* Memory has its price even where there is plenty. Each further pass shares it out, but visits
 * most visibilities again. */
static size_t economical_blocks(const cpu_engine *e, size_t blocks)
{
    const wk_wgrid_plan *plan = e->plan;
    const wgrid_tiling *tiling = &e->index.tiling;
    wgrid_prices prices = cpu_prices(plan->bits);
    int support = plan->layout.kernel.support;
    double updates = (double)plan->info.visibilities * support * support +
                     4.0 * (double)e->index.tile_count * pow(tiling->cells_u + support, 2);
    double revisits = updates * tiling->depth / prices.pairs * prices.deep_update;
    double storage = (double)blocks * WGRID_BLOCK_CELLS * prices.stored_cell;
    size_t passes = 1;
    while ((double)(passes * (passes + 1)) * revisits < storage)
        passes++;
    return WK_MAX(blocks / passes + blocks / passes / 8, CHEAP_BYTES / e->stack.block_bytes);
}

static wk_status allocate_planes(cpu_engine *e)
{
    wk_wgrid_plan *plan = e->plan;
    e->most_blocks = SIZE_MAX;
    demand most = rehearse(e);
    size_t squares = most.strips * wgrid_line_groups(&plan->layout.geometry);
    WK_TRY(wgrid_allocate(plan, squares, WGRID_STRIP * WGRID_STRIP * plan->bits / 4, &e->halfway));
    WK_TRY(wgrid_allocate(plan, most.strips, sizeof *e->strips, &e->strips));
    e->most_blocks = (plan->options.memory_limit - plan->info.bytes) /
                     (e->stack.block_bytes + sizeof *e->stack.cleared);
    e->most_blocks = WK_MIN(e->most_blocks, economical_blocks(e, most.blocks));
    if (most.blocks > e->most_blocks)
        most = rehearse(e);
    WK_TRY(wgrid_allocate(plan, most.blocks, e->stack.block_bytes, &e->stack.cells));
    return wgrid_allocate(plan, most.blocks, sizeof *e->stack.cleared, &e->stack.cleared);
}

static wk_status cpu_create(wk_wgrid_plan *plan, const uint8_t *mask)
{
    cpu_engine *e = plan->state = wk_alloc_zeroed(1, sizeof *e);
    if (!e)
        return WK_ERROR_MEMORY;
    e->plan = plan;
    e->tiles = tile_kernels(plan->bits);
    e->planes = plan->bits == 32 ? WK_TABLE(wgrid_planes_f32) : WK_TABLE(wgrid_planes_f64);
    e->index.tiling = choose_tiling(plan, e->tiles->pairs);
    WK_TRY(wgrid_allocate(plan, plan->options.polarisations, wgrid_image_bytes(plan), &e->model));
    WK_TRY(wgrid_stack_create(plan, e->index.tiling.depth, &e->stack));
    WK_TRY(allocate_workspaces(e));
    WK_TRY(wgrid_build_index(plan, mask, &e->index));
    return allocate_planes(e);
}

static void cpu_destroy(wk_wgrid_plan *plan)
{
    cpu_engine *e = plan->state;
    wgrid_stack_destroy(&e->stack);
    void *blocks[] = {e->index.runs, e->index.tiles, e->workspaces, e->table, e->halfway,
                      e->strips,     e->model,       e->vis,        e};
    for (size_t i = 0; i < WK_LENGTH(blocks); i++)
        wk_free(blocks[i]);
}

/* Execution */

static void run_task(void *context, size_t index, int thread)
{
    const step *s = context;
    s->task(s->job, index, s->engine->workspaces + thread * s->engine->workspace_bytes);
}

static bool report_step(double fraction, void *context)
{
    const cpu_engine *e = context;
    const wk_run *run = &e->plan->options.run;
    return run->progress(((double)e->finished + fraction) / (double)e->steps,
                         run->progress_context);
}

static wk_status run_step(cpu_engine *e, kernel_task *task, void *job, size_t count)
{
    wk_run run = {.progress = e->plan->options.run.progress ? report_step : NULL,
                  .progress_context = e};
    wk_status status = wk_run_tasks(&run, e->threads, count, run_task, &(step){e, task, job});
    e->finished++;
    return status;
}

static wk_status correct(cpu_engine *e, wgrid_correction_job *job)
{
    size_t lines = e->plan->options.polarisations * e->plan->layout.geometry.nx;
    return run_step(e, e->planes->correct, job, lines);
}

static wk_status transform_plane(cpu_engine *e, wk_fft_kind kind, wgrid_plane_job *job)
{
    size_t groups = wgrid_line_groups(&e->plan->layout.geometry);
    if (kind == WK_FFT_BACKWARD) {
        WK_TRY(run_step(e, e->planes->strip_to_halfway, job, job->strip_count));
        return run_step(e, e->planes->halfway_to_lines, job, groups);
    }
    WK_TRY(run_step(e, e->planes->lines_to_halfway, job, groups));
    return run_step(e, e->planes->halfway_to_strip, job, job->strip_count);
}

static wk_status find_transforms(const cpu_engine *e, wk_fft_kind kind, wgrid_plane_job *job)
{
    const wk_wgrid_plan *plan = e->plan;
    const wgrid_geometry *g = &plan->layout.geometry;
    double bytes = (double)(plan->info.planes * plan->options.polarisations) * g->u.cells *
                   g->v.cells * plan->bits / 4;
    wk_fft_shape shape = {.n = g->u.cells,
                          .bits = plan->bits,
                          .kind = kind,
                          .measured = bytes / e->threads > WORTH_MEASURING};
    WK_TRY(wk_fft_plan(shape, &job->along_u));
    shape.n = g->v.cells;
    return wk_fft_plan(shape, &job->along_v);
}

/* Backward adds the held planes to the images; forward fills the planes from them. */
static wk_status transform_stack(cpu_engine *e, wk_fft_kind kind, char *images)
{
    wgrid_plane_job job = {
        .plan = e->plan, .stack = &e->stack, .strips = e->strips, .halfway = e->halfway};
    WK_TRY(find_transforms(e, kind, &job));
    for (job.q = e->stack.first; job.q < e->stack.first + e->stack.count; job.q++) {
        job.strip_count = wgrid_list_strips(&e->stack, &e->plan->layout.geometry, job.q, e->strips);
        for (size_t i = 0; job.strip_count && i < e->plan->options.polarisations; i++) {
            job.polarisation = i;
            job.image = images + i * wgrid_image_bytes(e->plan);
            WK_TRY(transform_plane(e, kind, &job));
        }
    }
    return WK_OK;
}

static wgrid_tile_job tile_job(cpu_engine *e, const void *weight)
{
    return (wgrid_tile_job){.plan = e->plan,
                            .index = &e->index,
                            .stack = &e->stack,
                            .table = e->table,
                            .weight = weight};
}

typedef struct {
    char *start;
    size_t bytes;
} span;

static void clear_piece(void *context, size_t piece, void *workspace)
{
    (void)workspace;
    const span *s = context;
    size_t offset = piece * CLEARED_AT_ONCE;
    memset(s->start + offset, 0, WK_MIN(s->bytes - offset, CLEARED_AT_ONCE));
}

static wk_status clear(cpu_engine *e, void *start, size_t bytes)
{
    return run_step(e, clear_piece, &(span){start, bytes}, wk_divide_up(bytes, CLEARED_AT_ONCE));
}

static wk_status grid(cpu_engine *e, const void *vis, const void *weight, void *images)
{
    wgrid_tile_job job = tile_job(e, weight);
    job.vis_in = vis;
    WK_TRY(clear(e, images, e->plan->options.polarisations * wgrid_image_bytes(e->plan)));
    for (bool more = advance(e, 0); more; more = next_pass(e)) {
        memset(e->stack.cleared, 0, e->stack.blocks * sizeof *e->stack.cleared);
        WK_TRY(run_step(e, e->tiles->grid, &job, e->index.tile_count));
        WK_TRY(transform_stack(e, WK_FFT_BACKWARD, images));
    }
    e->plan->info.nonfinite_values = job.nonfinite_values;
    return correct(e, &(wgrid_correction_job){.plan = e->plan, .from = images, .to = images});
}

static wk_status degrid(cpu_engine *e, const void *images, const void *weight, void *vis)
{
    wgrid_correction_job correction = {.plan = e->plan, .from = images, .to = e->model};
    WK_TRY(correct(e, &correction));
    if (correction.nonfinite)
        return wgrid_nonfinite_model();
    wgrid_tile_job job = tile_job(e, weight);
    job.vis_out = vis;
    bool has_gaps = e->plan->info.masked || e->plan->info.nonfinite_coordinates;
    WK_TRY(clear(e, vis, has_gaps ? wgrid_vis_bytes(e->plan) : 0));
    for (bool more = advance(e, 0); more; more = next_pass(e)) {
        WK_TRY(transform_stack(e, WK_FFT_FORWARD, e->model));
        WK_TRY(run_step(e, e->tiles->degrid, &job, e->index.tile_count));
    }
    e->plan->info.nonfinite_values = job.nonfinite_values;
    return WK_OK;
}

static wk_status cpu_execute(wk_wgrid_plan *plan, wgrid_call call)
{
    cpu_engine *e = plan->state;
    e->finished = 0;
    e->steps = 2 + plan->info.passes + 2 * plan->info.planes * plan->options.polarisations;
    if (call.operation == WGRID_GRID)
        return grid(e, call.in, call.weight, call.out);
    if (call.operation == WGRID_DEGRID)
        return degrid(e, call.in, call.weight, call.out);
    e->steps *= 2;
    if (!e->vis) {
        e->vis = wk_alloc(1, wgrid_vis_bytes(plan));
        if (!e->vis)
            return WK_ERROR_MEMORY;
        plan->info.bytes += wgrid_vis_bytes(plan);
    }
    WK_TRY(degrid(e, call.in, NULL, e->vis));
    return grid(e, e->vis, call.weight, call.out);
}

const wgrid_engine wgrid_cpu_engine = {cpu_prices, cpu_create, cpu_execute, cpu_destroy};
