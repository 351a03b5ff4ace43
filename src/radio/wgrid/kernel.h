/* Designs interpolation kernels at planning time, so that no table of them is needed. */
#ifndef WK_WGRID_KERNEL_H
#define WK_WGRID_KERNEL_H

#include "radio/wgrid/geometry.h"

typedef struct {
    double error; /* the largest, over the band and every t, once the taper is divided out */
    double gain;  /* how much dividing by the taper magnifies rounding, at the band's edge */
} wgrid_quality;

/* The best kernel of a support from 2 to WGRID_MAX_SUPPORT for a band above 0 and below 1/2.
 * `tolerance` only sets where the polynomials are cut off: the result may miss it. */
wgrid_quality wgrid_design_kernel(int support, double band, double tolerance, wgrid_kernel *kernel);

#endif
