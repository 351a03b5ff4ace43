/* The ways to count a command. Each runs it once, and fills in the report. */
#ifndef WAVEMETER_FLOPS_METHODS_H
#define WAVEMETER_FLOPS_METHODS_H

#include <jansson.h>

#include <wavekern/core.h>

#include "shared/child.h"

/* WK_ERROR_UNSUPPORTED means that the method cannot serve. No failure has run the command. */
wk_status count_by_translation(const char *const *command, json_t *report);
wk_status count_by_counters(const char *const *command, json_t *report);

/* Runs the command again with no meter, and adds its time to the report. */
void time_natively(const char *const *command, json_t *report);

typedef struct {
    void (*call)(void *context); /* made every so often while the command runs; may be NULL */
    void *context;
} chore;

/* Releases a paused child and waits for it. Sets the report's exit status, seconds and cores. */
wk_status run_timed(child_process *child, const char *name, chore meanwhile, json_t *report);

#endif
