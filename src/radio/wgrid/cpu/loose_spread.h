/* Loose visibilities: between the caller's arrays and a compact copy once in a call, and between
 * that and a strip's lines once for each plane. */
#ifndef WK_WGRID_LOOSE_SPREAD_H
#define WK_WGRID_LOOSE_SPREAD_H

#include "radio/wgrid/cpu/spread.h"
#include "radio/wgrid/cpu/values.h"

typedef struct {
    real t_u, t_v, t_w;
    int32_t offset; /* of the first cell in a line */
} loose_place;

WK_INLINE complex_real *loose_values(const wgrid_loose *loose, size_t polarisation, size_t first)
{
    return (complex_real *)loose->values + polarisation * loose->count + first;
}

/* Takes the next batch of a task. Its offsets are the cells along u. */
static void WK_NAME(locate_loose)(const wgrid_tile_job *job, size_t first, size_t end, batch *b)
{
    const wgrid_geometry *g = &job->plan->layout.geometry;
    take_runs(job, job->loose->runs + first, end - first, b);
    prefetch_values(job, b);
    locate_batch(g, &(wgrid_tile){0}, &(buffer_shape){.cell = 1}, true, b);
    if (is_shifted(g))
        find_shifts(g, b);
}

WK_INLINE size_t end_of_task(const wgrid_loose *loose, size_t task)
{
    return WK_MIN((task + 1) * WGRID_LOOSE_PER_TASK, loose->count);
}

/* Fills in the places, and the values: those to spread, or in degridding zeros to add to. */
static void WK_NAME(start_loose)(void *context, size_t task, void *space)
{
    wgrid_tile_job *job = context;
    const wgrid_axis *u = &job->plan->layout.geometry.u;
    batch *b = space;
    size_t end = end_of_task(job->loose, task), nonfinite = 0;
    for (size_t first = task * WGRID_LOOSE_PER_TASK; first < end; first += b->count) {
        WK_NAME(locate_loose)(job, first, end, b);
        loose_place *places = (loose_place *)job->loose->places + first;
        for (size_t n = 0; n < b->count; n++)
            places[n] = (loose_place){b->t_u[n], b->t_v[n], b->t_w[n],
                                      2 * wgrid_wrap(b->offset[n] - u->zero, u->cells)};
        for (size_t i = 0; i < job->plan->options.polarisations; i++) {
            if (job->vis_out)
                memset(b->value, 0, sizeof b->value);
            else
                nonfinite += WK_NAME(read_values)(job, i, b);
            memcpy(loose_values(job->loose, i, first), b->value, b->count * sizeof *b->value);
        }
    }
    job->nonfinite_values += nonfinite;
}

/* Writes the degridded values to the caller's array. */
static void WK_NAME(finish_loose)(void *context, size_t task, void *space)
{
    wgrid_tile_job *job = context;
    batch *b = space;
    size_t end = end_of_task(job->loose, task), nonfinite = 0;
    for (size_t first = task * WGRID_LOOSE_PER_TASK; first < end; first += b->count) {
        WK_NAME(locate_loose)(job, first, end, b);
        for (size_t i = 0; i < job->plan->options.polarisations; i++) {
            memset(b->given, 0, sizeof b->given);
            memcpy(b->given, loose_values(job->loose, i, first), b->count * sizeof *b->given);
            nonfinite += WK_NAME(write_values)(job, i, false, b);
        }
    }
    job->nonfinite_values += nonfinite;
}

/* Works out a batch's taps along u and v, and puts that of the plane in `weight`. */
WK_INLINE void prepare_loose(const wgrid_tile_job *job, const buffer_shape *shape, int plane,
                             size_t first, size_t count, batch *b)
{
    const wgrid_layout *layout = &job->plan->layout;
    const tap_table *table = job->table;
    const loose_place *places = (const loose_place *)job->loose->places + first;
    b->count = count;
    b->padded = wk_round_up(count, PADDING);
    for (size_t n = 0; n < b->padded; n++) {
        loose_place at = places[WK_MIN(n, count - 1)];
        b->t_u[n] = at.t_u;
        b->t_v[n] = at.t_v;
        b->t_w[n] = at.t_w;
        b->offset[n] = at.offset;
    }
    evaluate_taps(table->taps_w, &layout->kernel_w, b->t_w, count, b->taps_u);
    evaluate_flat_taps(table, &layout->kernel, shape, b);
    const wgrid_run *runs = job->loose->runs + first;
    for (size_t n = 0; n < count; n++)
        b->weight[n] = b->taps_u[plane - wgrid_run_slab(runs[n])][n];
}

WK_INLINE void spread_loose(batch *b, const buffer_shape *shape, const complex_real *values,
                            real *cells)
{
    for (size_t n = 0; n < b->count; n++)
        b->value[n] = (complex_real){values[n].re * b->weight[n], values[n].im * b->weight[n]};
    WK_NAME(spread)(b, shape, 0, cells);
}

/* Other strips and layers add to the same values. */
WK_INLINE void interpolate_loose(batch *b, const buffer_shape *shape, const real *cells,
                                 pthread_mutex_t *lock, complex_real *values)
{
    for (size_t n = b->count; n < b->padded; n++)
        b->sums[n] = v_set(0);
    WK_NAME(interpolate)(b, shape, 0, cells);
    finish_sums(b);
    pthread_mutex_lock(lock);
    for (size_t n = 0; n < b->count; n++) {
        values[n].re += b->given[n].re * b->weight[n];
        values[n].im += b->given[n].im * b->weight[n];
    }
    pthread_mutex_unlock(lock);
}

static void WK_NAME(exchange_loose)(const wgrid_tile_job *job, const wgrid_lines *lines,
                                    void *space)
{
    const wgrid_layout *layout = &job->plan->layout;
    const wgrid_loose *loose = job->loose;
    int support = layout->kernel.support, end_v = WK_MIN(lines->v + WGRID_STRIP, loose->rows);
    buffer_shape shape = {
        .support = support, .vectors = row_vectors(false, support), .row = (int)lines->pitch};
    for (int v = WK_MAX(lines->v - support + 1, 0); v < end_v; v++) {
        shape.first_row = WK_MAX(lines->v - v, 0);
        shape.end_row = WK_MIN(lines->v + WGRID_STRIP - v, support);
        real *cells = (real *)lines->cells + WK_MAX(v - lines->v, 0) * lines->pitch;
        size_t first = wgrid_find_loose(loose, v, lines->plane - layout->kernel_w.support + 1);
        size_t end = wgrid_find_loose(loose, v, lines->plane + 1);
        for (; first < end; first += BATCH) {
            complex_real *values = loose_values(loose, lines->polarisation, first);
            prepare_loose(job, &shape, lines->plane, first, WK_MIN(end - first, BATCH), space);
            if (job->vis_out)
                interpolate_loose(space, &shape, cells, &job->stack->locks[v % WGRID_LOCKS],
                                  values);
            else
                spread_loose(space, &shape, values, cells);
        }
    }
}

#endif
