/* The values of options. Each function exits, naming the option, unless its value is fit. */
#ifndef APPS_WAVEKERN_SEISMIC_OPTION_VALUES_H
#define APPS_WAVEKERN_SEISMIC_OPTION_VALUES_H

#include <wavekern/seismic_io.h>
#include <wavekern/units.h>

#include "common/cli.h"

#define SHOWN POPT_ARGFLAG_SHOW_DEFAULT

double option_number(const char *option, double value, double low, double high);
size_t option_count(const char *option, int value, int low, int high);

/* A number with or without a unit, as 500ms or 2.5km/s. NULL gives `unset`, which is
 * always allowed. */
double option_quantity(const char *option, const char *text, wk_quantity kind, double unset,
                       double low, double high);

/* One that rock or soil could have, or 0 if it is unset. */
double option_velocity(const char *option, const char *text);

float option_stretch_mute(double value);

/* "N", "N:N" or "N-N". NULL takes everything. */
wk_number_range option_range(const char *option, const char *text);

/* "BYTE" or "BYTE:SIZE". NULL is the standard place. */
wk_header_word option_header_word(const char *option, const char *text);

#endif
