/* Fills a column of an open file with a model's visibilities. */
#ifndef WK_IO_RADIO_FILL_H
#define WK_IO_RADIO_FILL_H

#include <stdatomic.h>

#include "io/radio/visfile.h"

typedef struct {
    wk_visfile *file;
    const char *column;
    const char *old_column; /* Supplies the fields that the model does not cover, or null. */
    const wk_vis_model *model;
    const wk_pointing *pointing;
    double tolerance;
    const wk_run *run;
    atomic_size_t rows_done;
} model_writer;

/* Fails unless the model covers some field that has rows. */
wk_status wk_fill_check(const model_writer *writer);
wk_status wk_fill(model_writer *writer);

#endif
