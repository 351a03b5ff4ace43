/* Runs a plan on the GPU: each piece and polarisation in turn, through one plane at a time. */
#include "radio/wgrid/cuda/engine.h"

#define KERNEL(c, name) ((c)->plan->bits == 32 ? name "_f32" : name "_f64")

typedef struct {
    wk_gpu *gpu;
    wk_wgrid_plan *plan;
    wgrid_cuda_state *e;
    wgrid_call call;
    wgrid_arguments job;
    void *work;
    char *models, *images; /* corrected, and still to be corrected */
    const char *weights;
} execution;

static void launch_pixels(const execution *c, const char *kernel)
{
    const wgrid_geometry *g = &c->job.geometry;
    size_t blocks = g->nx * wk_divide_up(g->ny, WGRID_BLOCK_ITEMS);
    wk_gpu_launch(c->gpu, kernel, blocks, WGRID_THREADS, &c->job);
}

static void launch_all_values(execution *c, const char *kernel)
{
    c->job.first = 0;
    c->job.end = c->e->slab_edges[c->job.piece.slabs];
    wgrid_launch_items(c->gpu, kernel, c->job.end, &c->job);
}

static void correct(execution *c, const char *from, char *to)
{
    for (size_t i = 0; wk_gpu_ok(c->gpu) && i < c->plan->options.polarisations; i++) {
        c->job.image_in = from + i * wgrid_image_bytes(c->plan);
        c->job.image_out = to + i * wgrid_image_bytes(c->plan);
        launch_pixels(c, KERNEL(c, "wgrid_correct"));
    }
}

/* The plane of q, and then its mirror image. */
static size_t select_side(execution *c, int side)
{
    int zero = c->job.geometry.w.zero;
    wgrid_select_plane(c->e, side ? zero - 1 - c->job.q : zero + c->job.q, &c->job);
    return c->job.end - c->job.first;
}

static void grid_plane(execution *c)
{
    wgrid_arguments *job = &c->job;
    size_t bytes = wgrid_plane_bytes(c->plan), per_block = job->chunk * (WGRID_THREADS / 32);
    if (job->wide_cells)
        wk_gpu_fill(c->gpu, job->wide_cells, 0, 2 * bytes);
    else
        wk_gpu_fill(c->gpu, job->cells, 0, bytes);
    for (int side = 0; side < 2; side++) {
        size_t blocks = wk_divide_up(select_side(c, side), per_block);
        wk_gpu_launch(c->gpu, KERNEL(c, "wgrid_spread"), blocks, WGRID_THREADS, job);
    }
    if (job->wide_cells)
        wgrid_launch_items(c->gpu, "wgrid_narrow_cells_f32", bytes / sizeof(float), job);
    wk_fft_plane_run(c->gpu, &c->e->transform, WK_FFT_BACKWARD, job->cells, c->work);
    launch_pixels(c, KERNEL(c, "wgrid_add_plane"));
}

static void degrid_plane(execution *c)
{
    wk_gpu_fill(c->gpu, c->job.cells, 0, wgrid_plane_bytes(c->plan));
    launch_pixels(c, KERNEL(c, "wgrid_fill_plane"));
    wk_fft_plane_run(c->gpu, &c->e->transform, WK_FFT_FORWARD, c->job.cells, c->work);
    for (int side = 0; side < 2; side++) {
        size_t count = select_side(c, side);
        wgrid_launch_items(c->gpu, KERNEL(c, "wgrid_interpolate"), count, &c->job);
    }
}

static void each_plane(execution *c, void take(execution *))
{
    for (c->job.q = 0; c->job.q < c->job.geometry.w.cells; c->job.q++)
        if (wgrid_is_reached(c->e, c->job.q))
            take(c);
}

/* `start` is where the piece lies in the caller's arrays, in visibilities. */
static void run_piece(execution *c, size_t polarisation, size_t start)
{
    wgrid_arguments *job = &c->job;
    wgrid_operation operation = c->call.operation;
    size_t real_bytes = c->plan->bits / 8, bytes = job->piece.count * real_bytes;
    size_t image_offset = polarisation * wgrid_image_bytes(c->plan);
    if (c->weights)
        job->weight = wk_gpu_input(c->gpu, c->weights + start * real_bytes, bytes);
    if (operation == WGRID_GRID) {
        const char *vis = c->call.in;
        job->vis_in = vis ? wk_gpu_input(c->gpu, vis + 2 * start * real_bytes, 2 * bytes) : NULL;
        launch_all_values(c, KERNEL(c, "wgrid_read_values"));
    } else {
        job->image_in = c->models + image_offset;
        wk_gpu_fill(c->gpu, job->values, 0, 2 * bytes);
        each_plane(c, degrid_plane);
    }
    if (operation == WGRID_DEGRID) {
        char *vis = c->call.out;
        job->vis_out = wk_gpu_output(c->gpu, vis + 2 * start * real_bytes, 2 * bytes);
        wk_gpu_fill(c->gpu, job->vis_out, 0, 2 * bytes);
        launch_all_values(c, KERNEL(c, "wgrid_write_values"));
        return;
    }
    if (operation == WGRID_NORMAL && c->weights)
        launch_all_values(c, KERNEL(c, "wgrid_weigh_values"));
    job->image_out = c->images + image_offset;
    each_plane(c, grid_plane);
}

static void run_pieces(execution *c)
{
    const wgrid_coverage *coverage = &c->plan->coverage;
    size_t polarisations = c->plan->options.polarisations;
    size_t steps = coverage->channels ? c->plan->info.passes * polarisations : 0;
    /* Made before the first piece, so that it lasts for the whole call. */
    bool may_crowd = c->plan->info.passes > 1 ? c->plan->bits == 32 : c->e->crowded;
    double *wide_cells = may_crowd && c->call.operation != WGRID_DEGRID
                             ? wk_gpu_scratch(c->gpu, 2 * wgrid_plane_bytes(c->plan))
                             : NULL;
    for (size_t step = 0; step < steps && wk_gpu_next_piece(c->gpu, step, steps); step++) {
        size_t row = step / polarisations * c->e->piece_rows, polarisation = step % polarisations;
        wgrid_sort_piece(c->gpu, c->e, row, c->e->mask);
        c->job.piece = c->e->job.piece;
        c->job.wide_cells = c->e->crowded ? wide_cells : NULL;
        if (wk_gpu_ok(c->gpu))
            run_piece(c, polarisation, (polarisation * coverage->rows + row) * coverage->channels);
    }
}

/* The normal operator's weights cross to the card once, if the caller allows that and they fit. */
static const void *find_weights(execution *c)
{
    const wk_wgrid_plan *plan = c->plan;
    const void *given = c->call.weight;
    if (c->call.operation != WGRID_NORMAL || !plan->options.steady_weights ||
        plan->info.passes != 1 || !given || wk_gpu_holds(c->gpu, given))
        return given;
    if (!c->e->steady_weights)
        c->e->steady_weights = wgrid_keep(c->gpu, c->e, given, wgrid_vis_bytes(plan) / 2);
    return c->e->steady_weights;
}

static wgrid_report read_report(const execution *c)
{
    wgrid_report report = {0};
    wk_gpu_download(c->gpu, &report, c->job.report, sizeof report);
    return report;
}

wk_status wgrid_cuda_execute(wk_wgrid_plan *plan, wgrid_call call)
{
    wgrid_cuda_state *e = plan->state;
    execution c = {.plan = plan, .e = e, .call = call, .job = e->job};
    WK_TRY(wk_gpu_begin(&plan->options.run, &c.gpu));
    if (wk_gpu_context(c.gpu) != e->transform.context) {
        wk_gpu_end(c.gpu);
        return wk_fail(WK_ERROR_ARGUMENT,
                       "the plan was made with another GPU or CUDA context than this thread's");
    }
    size_t image_bytes = plan->options.polarisations * wgrid_image_bytes(plan);
    c.weights = find_weights(&c);
    c.work = wk_gpu_scratch(c.gpu, e->transform.work_bytes);
    c.job.report = wk_gpu_zeroed(c.gpu, sizeof *c.job.report);
    c.job.cells = wk_gpu_scratch(c.gpu, wgrid_plane_bytes(plan));
    c.job.values = wk_gpu_scratch(c.gpu, e->piece_rows * plan->coverage.channels * plan->bits / 4);
    if (call.operation != WGRID_GRID) {
        c.models = wk_gpu_scratch(c.gpu, image_bytes);
        correct(&c, wk_gpu_input(c.gpu, call.in, image_bytes), c.models);
        if (read_report(&c).nonfinite_model)
            wk_gpu_note(c.gpu, wgrid_nonfinite_model());
    }
    if (call.operation != WGRID_DEGRID) {
        c.images = wk_gpu_output(c.gpu, call.out, image_bytes);
        wk_gpu_fill(c.gpu, c.images, 0, image_bytes);
    }
    run_pieces(&c);
    if (c.images)
        correct(&c, c.images, c.images);
    plan->info.nonfinite_values = read_report(&c).nonfinite_values;
    return wk_gpu_end(c.gpu);
}
