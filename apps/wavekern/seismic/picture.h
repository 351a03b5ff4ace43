/* Seismic traces as panels of a figure. */
#ifndef APPS_WAVEKERN_SEISMIC_PICTURE_H
#define APPS_WAVEKERN_SEISMIC_PICTURE_H

#include <wavekern/seismic.h>

#include "common/plot.h"

/* Draws each trace at its "offset", which may be any position, and leaves wide gaps blank. With no
   `quantity` the values are amplitudes: grey, and clipped so that weak events show. */
wk_status trace_panel(const wk_gather *traces, const char *position_label, const char *quantity,
                      plot_panel *panel);
void trace_panel_free(plot_panel *panel);

/* Time, running downwards. */
plot_axis time_axis_of(wk_time_axis axis);

const char *file_name_of(const char *path);

#endif
