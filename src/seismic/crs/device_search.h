/* The arguments of the device kernels of a CRS search. */
#ifndef WK_SEISMIC_CRS_DEVICE_SEARCH_H
#define WK_SEISMIC_CRS_DEVICE_SEARCH_H

#include "seismic/crs/surface.h"

enum { CRS_BLOCK = 256 };

/* A trace, as one aperture sees it. The search takes it in one load, and needs no f64. */
typedef struct __attribute__((aligned(16))) {
    float distance, half_offset_squared, top, bottom;
} crs_neighbour;

typedef struct {
    wk_crs_problem problem;      /* the device fills in its data, tops and bottoms */
    const float *const *sources; /* where each trace's samples are */
    size_t trace_count;
    uint32_t *peak_bits;

    /* For one piece of the results. A cell is a sample of one gather. */
    const wk_crs_aperture *apertures;
    size_t aperture_count, widest; /* the most traces in any aperture */
    crs_neighbour *neighbours;     /* [apertures][widest] */
    size_t cells;
    wk_crs_state state;
    void *measures; /* [cells][trials] pairs: the coherence and the stack */
} crs_arguments;

#endif
