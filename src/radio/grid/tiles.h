/* The arguments of the device kernels of table gridding. */
#ifndef WK_RADIO_GRID_TILES_H
#define WK_RADIO_GRID_TILES_H

#include <wavekern/grid.h>

enum {
    GRID_THREADS = 128,
    BIN_SIDE = 32,          /* samples are binned by their first cell */
    TILE_WIDTH = 32,        /* a column for each lane of a warp */
    TILE_COLUMN_BYTES = 128 /* what a lane keeps in registers: 16 cells in f32, 8 in f64 */
};

typedef struct __attribute__((aligned(16))) {
    int32_t x, y, kernel; /* y and kernel count from the part that is on the card */
    uint32_t index;
} binned_sample;

typedef struct {
    int32_t first, count;
} grid_span;

typedef struct {
    wk_grid_shape shape;
    grid_span rows, kernels; /* the parts of the grid and of the table that are on the card */
    const void *table;
    void *grid, *values;
    const wk_grid_position *positions;
    size_t count;
    float conjugation; /* the sign of a kernel's imaginary part */

    unsigned long long *first_misfit;

    /* A layer holds the samples of a group of kernels that fits in the L2 cache, or one of
     * `shares` parts of those. Bins are [layer][bins_high][bins_wide]. */
    int kernels_per_group, shares, bins_wide, bins_high;
    int lead; /* bins start this many rows above the band, where a kernel still reaches it */
    uint32_t *bin_edges;
    binned_sample *binned;
    int tiles_wide, tiles_high;
    size_t tile_count; /* in all layers */
} grid_arguments;

#endif
