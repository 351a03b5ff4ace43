/* The radio side of the subcommands that serve both kinds of data. */
#ifndef WK_APPS_RADIO_H
#define WK_APPS_RADIO_H

#include <stdbool.h>

/* Whether `path` is an existing FITS file or Measurement Set. */
bool radio_recognises(const char *path);
/* Describes it on standard output. Returns the exit status. */
int radio_info(const char *path, bool json);

/* Whether the arguments of `simulate` have --radio, or name a file of visibilities. */
bool radio_is_asked_for(const char *const *argv);
/* Parses the radio options of `simulate`, and runs it. Returns the exit status. */
int radio_simulate(int argc, const char **argv);

#endif
