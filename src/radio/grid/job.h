/* One call of table gridding or degridding, in either precision. */
#ifndef WK_RADIO_GRID_JOB_H
#define WK_RADIO_GRID_JOB_H

#include <wavekern/grid.h>

typedef struct {
    wk_grid_shape shape;
    const void *kernels;
    const wk_grid_position *positions;
    void *values, *grid;
    size_t count;
    size_t cell_bytes; /* of one complex number */
    bool degrid;
    wk_grid_options options;
} grid_job;

/* Says why a sample does not fit. */
wk_status wk_grid_misfit(const wk_grid_shape *shape, wk_grid_position at, size_t index);

/* For positions in host memory. */
wk_status wk_grid_check_positions(const grid_job *job);

wk_status wk_grid_on_cpu(const grid_job *job);
wk_status wk_grid_on_cuda(const grid_job *job);

#endif
