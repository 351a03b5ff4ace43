/* What nmo and stack share. */
#ifndef APPS_WAVEKERN_SEISMIC_MOVEOUT_JOB_H
#define APPS_WAVEKERN_SEISMIC_MOVEOUT_JOB_H

#include "seismic/velocity_field.h"

extern const struct poptOption moveout_options[];
#define MOVEOUT_OPTIONS CLI_INCLUDE(moveout_options, "Moveout:")

typedef struct {
    seismic_input input;
    wk_stack_options options;
    velocity_field field;
} moveout_job;

/* Parses the command line, whose one operand is the input. Exits on bad usage. */
moveout_job moveout_job_from_arguments(int argc, const char **argv,
                                       const struct poptOption *options);

/* Frees the job, reports, and returns the exit status. */
int moveout_job_finish(moveout_job *job, wk_status status);

#endif
