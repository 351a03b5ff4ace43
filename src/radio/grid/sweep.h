/* The inner loops of table gridding: a few rows of every kernel, swept down the grid. */
#ifndef WK_RADIO_GRID_SWEEP_H
#define WK_RADIO_GRID_SWEEP_H

#include "core/dispatch.h"
#include "radio/grid/job.h"

enum { GRID_NARROW_KERNEL = 16 };

typedef struct {
    wk_grid_position at;
    uint32_t index; /* among the job's samples */
} sorted_sample;

typedef struct {
    const sorted_sample *samples; /* in order of y */
    size_t count;
    size_t first_row, end_row; /* of the kernels */
    size_t top, bottom;        /* gridding writes only to these rows of the grid */
} grid_sweep;

typedef struct {
    void (*grid)(const grid_job *job, const grid_sweep *sweep);
    void (*degrid)(const grid_job *job, const grid_sweep *sweep);
} grid_kernels;

WK_DECLARE_TABLES(grid_kernels, wk_grid_kernels_f32);
WK_DECLARE_TABLES(grid_kernels, wk_grid_kernels_f64);

#endif
