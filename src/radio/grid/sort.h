/* Sorts a batch of samples by y and, for wide kernels, then by x. Equal ones keep their order. */
#ifndef WK_RADIO_GRID_SORT_H
#define WK_RADIO_GRID_SORT_H

#include "radio/grid/sweep.h"

typedef struct {
    sorted_sample *samples;
    uint32_t *first_at; /* [y], and one more: the first sample whose y is at least that */

    uint32_t *by_column; /* the samples' indices in order of x; NULL for narrow kernels */
    size_t shares;       /* of the samples, one for each thread */
    uint32_t *cursors;   /* [share][key] */
} grid_order;

/* Makes room for `batch` samples of the job. The caller frees it, after a failure too. */
wk_status wk_grid_order_create(const grid_job *job, size_t batch, grid_order *order);
void wk_grid_order_free(grid_order *order);

/* Fails if a sample does not fit. */
wk_status wk_grid_sort(const grid_job *job, grid_order *order);

#endif
