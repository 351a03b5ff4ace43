/* A SEG-Y, SU or .npy output that all ranks fill. Each writes its own stretch of the leader's
 * unfinished file. If it is a pipe, or some cannot reach it, their traces go through the leader. */
#ifndef APPS_WAVEKERN_SEISMIC_TRACE_OUTPUT_H
#define APPS_WAVEKERN_SEISMIC_TRACE_OUTPUT_H

#include "seismic/relay.h"

/* Zero it to begin. */
typedef struct {
    wk_seismic_writer *writer; /* NULL on a rank that relays */
    bool relays;
    trace_relay relay;
    uint64_t traces; /* of all ranks */
} trace_output;

/* Collective. This rank will write `gather_traces` traces for each of its gathers in the survey. */
wk_status trace_output_open(trace_output *output, const char *path,
                            const wk_seismic_writer_options *options, const wk_survey *survey,
                            size_t gather_traces);

wk_status trace_output_write(trace_output *output, const wk_trace *traces, const float *samples,
                             size_t count);

/* Collective, and once. Gets every trace into the unfinished file if `status` is WK_OK. */
wk_status trace_output_complete(trace_output *output, wk_status status);

/* Commits the file if `status` is WK_OK and discards it otherwise. The writer may be NULL. */
wk_status writer_finish(wk_seismic_writer *writer, wk_status status);

#endif
