#include "io/radio/fill.h"

#include <string.h>

#include "core/parallel.h"
#include "io/radio/stokes.h"

enum { WRITE_SAMPLES = 1 << 16, WRITE_ROWS = 1024 };

/* The rows of one setup that are predicted together, and a buffer for some of them as stored. */
typedef struct {
    const wk_vis_setup *setup;
    size_t capacity, count, write_capacity;
    size_t *rows;
    double *uvw;
    float *vis, *data;
} row_batch;

static bool is_modelled(const model_writer *writer, size_t field)
{
    return wk_pointing_separation(&writer->file->contents.fields[field].pointing,
                                  writer->pointing) <= writer->tolerance;
}

wk_status wk_fill_check(const model_writer *writer)
{
    const wk_visfile *file = writer->file;
    if (file->run_count == 0)
        return wk_fail(WK_ERROR_DATA, "%s has no rows", file->path);
    for (size_t f = 0; f < file->contents.field_count; f++)
        if (file->contents.fields[f].rows && is_modelled(writer, f))
            return WK_OK;
    const wk_pointing *first = &file->contents.fields[file->runs[0].field].pointing;
    return wk_fail(
        WK_ERROR_DATA,
        "the model's reference point (%.9f, %.9f degrees) is the phase centre of no field "
        "in %s; the first field is at (%.9f, %.9f)",
        writer->pointing->ra / WK_DEGREE, writer->pointing->dec / WK_DEGREE, file->path,
        first->ra / WK_DEGREE, first->dec / WK_DEGREE);
}

static wk_status store(model_writer *writer, wk_row_range range, const float *data)
{
    const wk_visfile *file = writer->file;
    WK_TRY(file->backend->write_data(file->handle, writer->column, range, data));
    writer->rows_done += range.count;
    return wk_report(writer->run, (double)writer->rows_done / (double)file->contents.rows);
}

static wk_status flush_batch(model_writer *writer, row_batch *batch)
{
    const wk_vis_model *model = writer->model;
    size_t channels = batch->setup->spectrum.channels, total = batch->count;
    batch->count = 0;
    if (total > 0)
        WK_TRY(
            model->predict(model->context, batch->uvw, total, &batch->setup->spectrum, batch->vis));
    for (size_t first = 0, count = 0; first < total; first += count) {
        for (count = 1; count < batch->write_capacity && first + count < total; count++)
            if (batch->rows[first + count] != batch->rows[first] + count)
                break;
        wk_stokes_correlate(batch->setup, model->stokes, batch->vis + 2 * first * channels,
                            total * channels, count * channels, batch->data);
        WK_TRY(store(writer, (wk_row_range){batch->rows[first], count, batch->setup}, batch->data));
    }
    return WK_OK;
}

static wk_status add_to_batch(model_writer *writer, row_batch *batch, wk_row_range range)
{
    wk_vis_row rows[WRITE_ROWS];
    WK_TRY(writer->file->backend->read_rows(writer->file->handle, range.first, range.count, rows));
    for (size_t i = 0; i < range.count; i++) {
        if (batch->count == batch->capacity)
            WK_TRY(flush_batch(writer, batch));
        memcpy(batch->uvw + 3 * batch->count, rows[i].uvw, sizeof rows[i].uvw);
        batch->rows[batch->count++] = range.first + i;
    }
    return WK_OK;
}

static wk_status store_unmodelled(model_writer *writer, row_batch *batch, wk_row_range range)
{
    const wk_visfile *file = writer->file;
    memset(batch->data, 0, range.count * wk_row_samples(range.setup) * sizeof(wk_cf32));
    if (writer->old_column)
        WK_TRY(file->backend->read_samples(file->handle, writer->old_column, range,
                                           &(wk_raw_samples){.data = batch->data}));
    return store(writer, range, batch->data);
}

static wk_status write_runs(model_writer *writer, size_t setup, row_batch *batch)
{
    const wk_visfile *file = writer->file;
    for (const wk_row_run *run = file->runs; run < file->runs + file->run_count; run++) {
        for (size_t done = 0; run->setup == setup && done < run->count;
             done += batch->write_capacity) {
            wk_row_range range = {run->first + done,
                                  WK_MIN(batch->write_capacity, run->count - done), batch->setup};
            WK_TRY(is_modelled(writer, run->field) ? add_to_batch(writer, batch, range)
                                                   : store_unmodelled(writer, batch, range));
        }
    }
    return flush_batch(writer, batch);
}

static wk_status write_setup(model_writer *writer, size_t index)
{
    const wk_vis_setup *setup = &writer->file->contents.setups[index];
    size_t channels = setup->spectrum.channels, row_samples = wk_row_samples(setup);
    row_batch batch = {
        .setup = setup,
        .capacity = WK_MIN(setup->rows, writer->model->batch_samples / (channels + 1) + 1),
        .write_capacity = WK_MIN(WRITE_ROWS, WRITE_SAMPLES / row_samples + 1),
    };
    batch.rows = wk_alloc(batch.capacity, sizeof *batch.rows);
    batch.uvw = wk_alloc(batch.capacity, 3 * sizeof *batch.uvw);
    batch.vis = wk_alloc(batch.capacity * channels * writer->model->stokes.count, sizeof(wk_cf32));
    batch.data = wk_alloc(batch.write_capacity * row_samples, sizeof(wk_cf32));
    bool allocated = batch.rows && batch.uvw && batch.vis && batch.data;
    wk_status status = allocated ? write_runs(writer, index, &batch) : WK_ERROR_MEMORY;
    wk_free(batch.rows);
    wk_free(batch.uvw);
    wk_free(batch.vis);
    wk_free(batch.data);
    return status;
}

wk_status wk_fill(model_writer *writer)
{
    for (size_t s = 0; s < writer->file->contents.setup_count; s++)
        if (writer->file->contents.setups[s].rows)
            WK_TRY(write_setup(writer, s));
    return WK_OK;
}
