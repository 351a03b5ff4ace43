/* Runs a program and explains each of its processes that crashes. */
#ifndef WAVEMETER_CRASH_H
#define WAVEMETER_CRASH_H

#include "shared/report.h"

/* The report has `exit_status` and `crashes`. NULL, after a message, if the program cannot be
 * run. */
json_t *watch_for_crashes(const char *const *command);
report_printer print_crashes;

#endif
