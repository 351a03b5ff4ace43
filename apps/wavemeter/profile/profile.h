/* Runs a program under a sampler, and reports where its time goes. */
#ifndef WAVEMETER_PROFILE_H
#define WAVEMETER_PROFILE_H

#include "shared/report.h"

typedef enum { METHOD_AUTO, METHOD_PERF, METHOD_PTRACE } sampling_method;

/* Returns the report, and the named stacks unless `stacks` is NULL. Returns NULL, after a message,
 * if the program cannot be run. */
json_t *profile_program(const char *const *command, sampling_method method, int hertz,
                        json_t **stacks);

/* Of the report. */
report_printer print_profile;
/* Of the stacks. */
report_printer print_folded, print_speedscope;

#endif
