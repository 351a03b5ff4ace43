/* Takes a line through the CRS stack in overlapping pieces, so that memory stays flat. */
#ifndef APPS_WAVEKERN_SEISMIC_CRS_LINE_H
#define APPS_WAVEKERN_SEISMIC_CRS_LINE_H

#include "seismic/section.h"
#include "seismic/velocity_field.h"

enum { CRS_STACK, CRS_COHERENCE, CRS_ANGLE, CRS_NORMAL_CURVATURE, CRS_NIP_CURVATURE, CRS_SECTIONS };
enum { CRS_DEFAULT_REACH = 12 }; /* cdps on each side, unless an aperture is given */

typedef struct {
    wk_crs_options options; /* an aperture of 0 is chosen from the spacing */
    double cdp_spacing;     /* 0 takes the midpoints from the coordinates */
    const velocity_field *velocities;
    const char *paths[CRS_SECTIONS]; /* NULL for those that are not wanted */
} crs_request;

wk_status write_crs_sections(seismic_input *input, const crs_request *request);

#endif
