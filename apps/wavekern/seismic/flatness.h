/* Whether another program has already corrected a line for moveout. */
#ifndef APPS_WAVEKERN_SEISMIC_FLATNESS_H
#define APPS_WAVEKERN_SEISMIC_FLATNESS_H

#include "seismic/velocity_field.h"

/* Whether a few gathers line up clearly better as they are than corrected with `field`. */
wk_status is_already_flat(const seismic_input *input, const velocity_field *field, bool *flat);

#endif
