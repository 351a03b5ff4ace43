/* The image-plane half of Cotton-Schwab CLEAN. Each cycle of a plane is:
 *
 *     wk_clean_propose: finds components with the PSF alone, and writes them to `step`;
 *     the caller:       writes their exact dirty image to `response`;
 *     wk_clean_accept:  moves them from the residual to the model.
 */
#ifndef WK_RADIO_IMAGING_CLEAN_H
#define WK_RADIO_IMAGING_CLEAN_H

#include <wavekern/imaging.h>

typedef struct {
    size_t width, height;
    const float *psf;
    float *model, *residual, *step, *response;
    wk_plane_report *report;
    double faintest;    /* The gridder's own errors lie below this. */
    bool reached_limit; /* Whether the last cycle went all the way to a threshold. */
} wk_clean_plane;

/* Sets the report's `stop` instead, if the plane is finished. */
wk_status wk_clean_propose(wk_clean_plane *plane, const wk_clean_options *options, double accuracy,
                           const wk_run *run);
void wk_clean_accept(wk_clean_plane *plane);

#endif
