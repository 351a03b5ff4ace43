/* The options that nmo and stack share. */
#ifndef APPS_WAVEKERN_SEISMIC_MOVEOUT_OPTIONS_H
#define APPS_WAVEKERN_SEISMIC_MOVEOUT_OPTIONS_H

#include "seismic/pipeline.h"

extern const struct poptOption moveout_options[];
#define MOVEOUT_OPTIONS CLI_INCLUDE(moveout_options, "Moveout:")
#define VELOCITY_HELP "picks as CSV or sunmo's cdp= tnmo= vnmo=, or one velocity in m/s"

/* Call after cli_parse. Exits on bad usage. */
wk_stack_options stack_options_from_command_line(void);

#endif
