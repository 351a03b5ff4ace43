/* Counting sorts, in which each thread counts and then places its own share. */
#include "radio/grid/sort.h"

#include <string.h>

#include "core/parallel.h"
#include "radio/grid/fit.h"

enum { SAMPLES_PER_THREAD = 1 << 15 };

typedef struct {
    const grid_job *job;
    grid_order *order;
    bool by_x;
    const uint32_t *indices; /* the order so far, or NULL */
    size_t keys;
    atomic_bool misfit;
} sorting;

wk_status wk_grid_order_create(const grid_job *job, size_t batch, grid_order *order)
{
    size_t keys = WK_MAX(job->shape.grid_width, job->shape.grid_height);
    bool wide = job->shape.kernel_width > GRID_NARROW_KERNEL;
    size_t shares = wk_threads_for(&job->options.run, batch / WK_MAX(keys, SAMPLES_PER_THREAD));
    *order = (grid_order){.samples = wk_alloc(batch, sizeof *order->samples),
                          .first_at = wk_alloc(keys + 1, sizeof *order->first_at),
                          .by_column = wide ? wk_alloc(batch, sizeof *order->by_column) : NULL,
                          .shares = shares,
                          .cursors = wk_alloc(shares * keys, sizeof *order->cursors)};
    bool allocated =
        order->samples && order->first_at && (order->by_column || !wide) && order->cursors;
    return allocated ? WK_OK : WK_ERROR_MEMORY;
}

void wk_grid_order_free(grid_order *order)
{
    wk_free(order->samples);
    wk_free(order->first_at);
    wk_free(order->by_column);
    wk_free(order->cursors);
}

static size_t share_start(const sorting *sort, size_t share)
{
    return sort->job->count * share / sort->order->shares;
}

static void count_share(void *context, size_t share, int thread)
{
    (void)thread;
    sorting *sort = context;
    const uint32_t *indices =
        sort->order->shares > 1 ? sort->indices : NULL; /* alone, any order will do */
    const wk_grid_shape shape = sort->job->shape;
    uint32_t *counts =
        memset(sort->order->cursors + share * sort->keys, 0, sort->keys * sizeof *counts);
    for (size_t i = share_start(sort, share), end = share_start(sort, share + 1); i < end; i++) {
        wk_grid_position at = sort->job->positions[indices ? indices[i] : i];
        if (!grid_position_fits(&shape, at)) {
            sort->misfit = true;
            return;
        }
        counts[sort->by_x ? at.x : at.y]++;
    }
}

static void turn_counts_into_cursors(const sorting *sort)
{
    const grid_order order = *sort->order;
    uint32_t total = 0;
    for (size_t key = 0; key < sort->keys; key++) {
        order.first_at[key] = total;
        for (size_t at = key; at < order.shares * sort->keys; at += sort->keys) {
            uint32_t count = order.cursors[at];
            order.cursors[at] = total;
            total += count;
        }
    }
    order.first_at[sort->keys] = total;
}

static void place_share(void *context, size_t share, int thread)
{
    (void)thread;
    const sorting *sort = context;
    const grid_order order = *sort->order;
    uint32_t *cursors = order.cursors + share * sort->keys;
    for (size_t i = share_start(sort, share), end = share_start(sort, share + 1); i < end; i++) {
        uint32_t s = sort->indices ? sort->indices[i] : i;
        wk_grid_position at = sort->job->positions[s];
        if (sort->by_x) {
            order.by_column[cursors[at.x]++] = s;
            continue;
        }
        sorted_sample *to = &order.samples[cursors[at.y]++];
        *to = (sorted_sample){at, s};
        __builtin_prefetch((const void *)((uintptr_t)to + 64),
                           1); /* too many streams for the CPU to follow */
    }
}

static wk_status run_sort(sorting *sort)
{
    size_t shares = sort->order->shares;
    wk_run_tasks(&(wk_run){0}, (int)shares, shares, count_share, sort);
    if (sort->misfit)
        return wk_grid_check_positions(sort->job);
    turn_counts_into_cursors(sort);
    return wk_run_tasks(&(wk_run){0}, (int)shares, shares, place_share, sort);
}

wk_status wk_grid_sort(const grid_job *job, grid_order *order)
{
    if (order->by_column)
        WK_TRY(run_sort(&(sorting){job, order, .by_x = true, .keys = job->shape.grid_width}));
    return run_sort(
        &(sorting){job, order, .indices = order->by_column, .keys = job->shape.grid_height});
}
