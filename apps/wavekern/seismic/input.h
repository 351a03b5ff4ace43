/* A seismic input, opened as the command line says. */
#ifndef APPS_WAVEKERN_SEISMIC_INPUT_H
#define APPS_WAVEKERN_SEISMIC_INPUT_H

#include <wavekern/seismic_io.h>

#include "common/cli.h"
#include "common/team.h"
#include "seismic/conditioning.h"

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

/* Refuses an `output`, which may be NULL, that is the input. Collective. */
wk_status seismic_input_open(seismic_input *input, const char *output);

/* Reports what went wrong or is worth knowing, and returns the exit status. */
int seismic_input_finish(seismic_input *input, wk_status status);

/* The -o value, or standard output. Exits if that is a terminal. */
const char *seismic_output_path(const char *given);

/* Exits if a GPU was asked for, rather than quietly use the CPU. */
void require_cpu(wk_run run);

bool has_extension(const char *path, const char *extension);

/* Each exits unless the option's value is from `low` to `high`. */
double option_number(const char *option, double value, double low, double high);
double optional_number(const char *option, double value, double low, double high); /* or 0 */
size_t option_count(const char *option, int value, int low, int high);

#endif
