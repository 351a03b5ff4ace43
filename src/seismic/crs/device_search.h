/* The arguments of the device kernels of a CRS search. */
#ifndef WK_SEISMIC_CRS_DEVICE_SEARCH_H
#define WK_SEISMIC_CRS_DEVICE_SEARCH_H

#include "seismic/crs/surface.h"

enum { CRS_BLOCK = 256 };

typedef struct {
    wk_crs_problem problem;      /* the device fills in its data, tops and bottoms */
    const float *const *sources; /* where each trace's samples are */
    size_t trace_count;
    uint32_t *peak_bits;

    /* For one piece of the results. A cell is a sample of one gather. */
    const wk_crs_aperture *apertures;
    size_t cells;
    wk_crs_state state;
    void *measures; /* [cells][trials] pairs: the coherence and the stack */
} crs_arguments;

#endif
