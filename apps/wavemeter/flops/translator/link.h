/* Joins traces to each other, so that the translator is left out, and parts them again.
 * All of it needs the lock. */
#ifndef TRANSLATOR_LINK_H
#define TRANSLATOR_LINK_H

#include "traces.h"

/* The trace at `guest`, translated now if need be; NULL if the code there cannot be translated. */
code_trace *trace_at(uint64_t guest);

/* Makes an exit lead straight to its target from now on. */
void link_exit(uint32_t number);

/* Makes indirect branches and returns to `guest` find its trace from now on. */
void link_indirect(uint64_t guest);

/* Points an exit at `edge`, which is code that leads into `to`. */
void attach_exit(uint32_t number, const uint8_t *edge, code_trace *to);

/* Closes all ways into a trace, or into those that overlap a range. Threads inside run on. */
void retire_trace(code_trace *trace);
void retire_traces(uint64_t start, uint64_t end);

#endif
