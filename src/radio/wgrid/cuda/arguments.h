/* The arguments of the w-gridder's device kernels. */
#ifndef WK_WGRID_CUDA_ARGUMENTS_H
#define WK_WGRID_CUDA_ARGUMENTS_H

#include "radio/wgrid/geometry.h"

enum {
    WGRID_THREADS = 64,
    WGRID_BLOCK_ITEMS = 16 * WGRID_THREADS, /* for each block of an element-wise kernel */
    /* A side of the square of cells that a warp keeps in registers. */
    WGRID_PATCH_F32 = 16,
    WGRID_PATCH_F64 = 24,
};

/* What kernels tell the host. */
typedef struct {
    unsigned nonfinite_values, nonfinite_model, crowded;
} wgrid_report;

/* Some rows of the coverage, sorted into bins [slab][v][u] by the first cell under their kernels.
 * A bin is as wide as keeps every such kernel inside one patch. */
typedef struct {
    const double *uvw, *frequency;
    const uint32_t *spectrum_of; /* each row, or NULL */
    const uint8_t *mask;
    unsigned channels, count; /* of visibilities, those that are left out included */
    int side, thickness;      /* cells and planes of a bin */
    unsigned across, down, slabs;
    unsigned crowd; /* more than this in a bin need sums in double precision */
    uint32_t *bin_edges, *slab_edges;
    uint32_t *order; /* the index of each sorted visibility */
} wgrid_piece;

typedef struct {
    wgrid_geometry geometry;
    wgrid_piece piece;
    wgrid_report *report;

    const void *taps; /* real [u and v, then w][j][power] */
    int support, degree, support_w, degree_w;
    const wgrid_kernel *kernel_w;
    const double *correction_x, *correction_y;

    const void *vis_in, *weight; /* of the piece, in the caller's order */
    void *vis_out;
    void *values;        /* sorted, weighted, shifted and conjugated as their signs say */
    unsigned first, end; /* the sorted visibilities to take */
    unsigned chunk;      /* of those, for each warp that spreads */
    int plane, q;

    void *cells;        /* [u][v], with v = 0 in the middle, so that few kernels wrap */
    double *wide_cells; /* where crowded visibilities are spread instead; or NULL */
    const void *image_in;
    void *image_out;
} wgrid_arguments;

#endif
