/* Automatic picks for a whole input. */
#ifndef APPS_WAVEKERN_SEISMIC_PICKING_H
#define APPS_WAVEKERN_SEISMIC_PICKING_H

#include "seismic/pipeline.h"
#include "seismic/velocity_field.h"

typedef struct {
    wk_pick_options options;     /* but for its run and guide */
    const velocity_field *guide; /* or NULL */
    bool reports;                /* says what was scanned and found */
} pick_request;

/* Fills `table`, sorted, and spools a pipe. The caller frees it, after a failure too. */
wk_status pick_line(seismic_input *input, const pick_request *request, wk_pick_table *table);

#endif
