#include "io/radio/fill.h"

#include <stdio.h>
#include <string.h>

#include "core/parallel.h"
#include "io/radio/stokes.h"

enum { WRITE_SAMPLES = 1 << 16, WRITE_ROWS = 1024 };
/* The kernel lets one thread write to a file at a time, and a few keep it busy. */
enum { MOST_WRITERS = 4 };

/* The rows of one setup that are predicted together, and for each thread a buffer for some of them
 * as stored. */
typedef struct {
    const wk_vis_setup *setup;
    size_t capacity, count, write_capacity;
    int threads;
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
    writer->rows_done += range.count;
    return writer->file->backend->write_data(writer->file->handle, writer->column, range, data);
}

static wk_status report_rows(const model_writer *writer)
{
    return wk_report(writer->run, (double)writer->rows_done / (double)writer->file->contents.rows);
}

/* Stores the batch's rows from `first` to `end`, in as few ranges as they form. */
static wk_status store_predicted(model_writer *writer, const row_batch *batch, size_t first,
                                 size_t end, float *data)
{
    size_t channels = batch->setup->spectrum.channels;
    for (size_t count = 0; first < end; first += count) {
        for (count = 1; first + count < end; count++)
            if (batch->rows[first + count] != batch->rows[first] + count)
                break;
        wk_stokes_correlate(batch->setup, writer->model->stokes, batch->vis + 2 * first * channels,
                            batch->count * channels, count * channels, data);
        WK_TRY(store(writer, (wk_row_range){batch->rows[first], count, batch->setup}, data));
    }
    return WK_OK;
}

/* Each thread has its own last error, so the first to fail leaves its message here. */
typedef struct {
    model_writer *writer;
    const row_batch *batch;
    atomic_int status;
    char error[1024];
} storing;

static void store_part(void *context, size_t part, int thread)
{
    storing *job = context;
    const row_batch *batch = job->batch;
    size_t rows = batch->write_capacity, end = WK_MIN((part + 1) * rows, batch->count);
    float *data = batch->data + 2 * (size_t)thread * rows * wk_row_samples(batch->setup);
    wk_status status = store_predicted(job->writer, batch, part * rows, end, data);
    if (status != WK_OK && atomic_compare_exchange_strong(&job->status, &(int){WK_OK}, status))
        snprintf(job->error, sizeof job->error, "%s", wk_last_error());
}

static bool goes_on(double fraction, void *context)
{
    (void)fraction;
    const storing *job = context;
    return job->status == WK_OK && report_rows(job->writer) == WK_OK;
}

static wk_status flush_batch(model_writer *writer, row_batch *batch)
{
    if (batch->count == 0)
        return WK_OK;
    const wk_vis_model *model = writer->model;
    WK_TRY(model->predict(model->context, batch->uvw, batch->count, &batch->setup->spectrum,
                          batch->vis));
    storing job = {.writer = writer, .batch = batch};
    wk_status status =
        wk_run_tasks(&(wk_run){.progress = goes_on, .progress_context = &job}, batch->threads,
                     wk_divide_up(batch->count, batch->write_capacity), store_part, &job);
    batch->count = 0;
    return job.status == WK_OK ? status : wk_fail((wk_status)job.status, "%s", job.error);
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
    WK_TRY(store(writer, range, batch->data));
    return report_rows(writer);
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
    size_t parts =
        writer->file->backend->writes_in_parallel ? batch.capacity / batch.write_capacity : 1;
    batch.threads = wk_threads_for(writer->run, WK_MIN(parts, MOST_WRITERS));
    batch.rows = wk_alloc(batch.capacity, sizeof *batch.rows);
    batch.uvw = wk_alloc(batch.capacity, 3 * sizeof *batch.uvw);
    batch.vis = wk_alloc(batch.capacity * channels * writer->model->stokes.count, sizeof(wk_cf32));
    batch.data =
        wk_alloc((size_t)batch.threads * batch.write_capacity * row_samples, sizeof(wk_cf32));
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
