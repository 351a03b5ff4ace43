/* A seismic input, opened as the command line says. */
#ifndef APPS_WAVEKERN_SEISMIC_INPUT_H
#define APPS_WAVEKERN_SEISMIC_INPUT_H

#include <wavekern/seismic_io.h>

#include "common/team.h"
#include "seismic/conditioning.h"
#include "seismic/option_values.h"
#include "seismic/paths.h"

extern const struct poptOption seismic_file_options[], seismic_gather_options[];
#define SEISMIC_FILE_OPTIONS CLI_INCLUDE(seismic_file_options, "Where the headers mislead:")
#define SEISMIC_GATHER_OPTIONS CLI_INCLUDE(seismic_gather_options, "Gathers:")
/* All that a subcommand with an input needs besides its own. */
#define SEISMIC_INPUT_OPTIONS SEISMIC_GATHER_OPTIONS, SEISMIC_FILE_OPTIONS, CLI_RUN_OPTIONS

typedef struct {
    const char *path;
    wk_seismic_options options;
    wk_gather_options selection;
    conditioning conditioning;
    wk_run run;
    /* Once open: */
    wk_seismic_reader *reader;
    const wk_seismic_layout *layout;
    uint64_t nonfinite; /* samples, in one pass */
    bool lacks_cdps, expects_flat;
} seismic_input;

/* Call after cli_parse. Exits on bad usage. A NULL path is standard input. */
seismic_input seismic_input_from_options(const char *path);

/* The same for a command line whose only operand, if any, is the input. */
seismic_input seismic_input_from_arguments(int argc, const char **argv,
                                           const struct poptOption *options);

/* Refuses an `output`, which may be NULL, that is the input. Collective. */
wk_status seismic_input_open(seismic_input *input, const char *output);

/* Reports what went wrong or is worth knowing, and returns the exit status. */
int seismic_input_finish(seismic_input *input, wk_status status);

/* Exits if a GPU was asked for, rather than quietly use the CPU. */
void require_cpu(wk_run run);

static inline bool has_lines(wk_location location)
{
    return location.inline_number || location.crossline_number;
}

/* What numbers the gathers along one line. */
static inline double position_on_line(bool is_3d, wk_location location)
{
    return is_3d ? location.crossline_number : location.cdp;
}

#endif
