/* Stores model visibilities: in a copy of a UVFITS file, in a column, or in a new file. */
#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wavekern/output.h>

#include "core/parallel.h"
#include "io/radio/stokes.h"
#include "io/radio/visfile.h"

static const char UNFINISHED_COLUMN[] = "WAVEKERN_UNFINISHED";
enum { WRITE_SAMPLES = 1 << 16, WRITE_ROWS = 1024 };

typedef struct {
    wk_visfile *file;
    const char *column;
    const char *old_column; /* Supplies the fields that the model does not cover, or null. */
    const wk_vis_model *model;
    const wk_pointing *pointing;
    double tolerance;
    const wk_run *run;
    size_t rows_done;
} model_writer;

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

static wk_status require_modelled_field(const model_writer *writer)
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

static wk_status write_setups(model_writer *writer)
{
    for (size_t s = 0; s < writer->file->contents.setup_count; s++)
        if (writer->file->contents.setups[s].rows)
            WK_TRY(write_setup(writer, s));
    return WK_OK;
}

/* Fills DATA in a file that still has its temporary name. */
static wk_status fill_new_file(const char *path, wk_vis_format format, model_writer *writer)
{
    WK_TRY(wk_visfile_open_as(path, format, true, &writer->file));
    writer->column = "DATA";
    return wk_visfile_finish(writer->file, write_setups(writer));
}

wk_status wk_output_open_seekable(const char *path, wk_output **output)
{
    WK_TRY(wk_output_open(path, output));
    if (wk_output_temporary_path(*output))
        return WK_OK;
    wk_output_discard(*output);
    *output = NULL;
    return wk_fail(WK_ERROR_ARGUMENT,
                   "FITS cannot be written to a pipe or device (%s): name a file", path);
}

static wk_status commit_if_whole(wk_output *output, wk_status status)
{
    if (status == WK_OK)
        return wk_output_commit(output);
    wk_output_discard(output);
    return status;
}

static wk_status copy_file(const char *path, wk_output *output)
{
    FILE *input = fopen(path, "rbe");
    if (!input)
        return wk_fail(WK_ERROR_IO, "%s: %s", path, strerror(errno));
    char buffer[1 << 16];
    wk_status status = WK_OK;
    while (status == WK_OK && !feof(input) && !ferror(input))
        status = wk_output_write(output, buffer, fread(buffer, 1, sizeof buffer, input));
    if (status == WK_OK && (ferror(input) || fflush(wk_output_stream(output)) != 0))
        status = wk_fail(WK_ERROR_IO, "cannot copy %s: %s", path, strerror(errno));
    fclose(input);
    return status;
}

static wk_status write_copy(const char *input, const wk_model_target *target, model_writer *writer)
{
    if (!target->output || target->column)
        return wk_fail(WK_ERROR_ARGUMENT, "%s is UVFITS: name an output file, and no column",
                       input);
    if (wk_vis_format_of_name(target->output) == WK_VIS_MS)
        return wk_fail(WK_ERROR_ARGUMENT, "a copy of UVFITS is UVFITS, so it cannot be named %s",
                       target->output);
    WK_TRY(wk_output_check_distinct(input, target->output));
    WK_TRY(wk_visfile_open(input, &writer->file));
    WK_TRY(wk_visfile_finish(writer->file, require_modelled_field(writer)));
    wk_output *output = NULL;
    WK_TRY(wk_output_open_seekable(target->output, &output));
    wk_status status = copy_file(input, output);
    if (status == WK_OK)
        status = fill_new_file(wk_output_temporary_path(output), WK_VIS_UVFITS, writer);
    return commit_if_whole(output, status);
}

static wk_status fill_column(const wk_model_target *target, model_writer *writer)
{
    const wk_visfile *file = writer->file;
    WK_TRY(require_modelled_field(writer));
    writer->column = UNFINISHED_COLUMN;
    writer->old_column = wk_visfile_find_column(file, target->column);
    if (writer->old_column && !target->replace)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "%s already has a column %s: name another, or ask to replace it (--replace)",
                       file->path, writer->old_column);
    const char *name = writer->old_column ? writer->old_column : target->column;
    WK_TRY(file->backend->begin_column(file->handle, UNFINISHED_COLUMN, name,
                                       &file->contents.setups[file->runs[0].setup]));
    wk_status status = write_setups(writer);
    if (status == WK_OK)
        status = file->backend->commit_column(file->handle, UNFINISHED_COLUMN, name);
    if (status != WK_OK)
        file->backend->discard_column(file->handle, UNFINISHED_COLUMN);
    return status;
}

static bool is_column_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return !name[length] && isalpha((unsigned char)*name) && length < WK_NAME_SIZE &&
           strcasecmp(name, UNFINISHED_COLUMN) != 0;
}

wk_status wk_visfile_write_model(const char *input, const wk_model_target *target,
                                 const wk_vis_model *model, const wk_pointing *pointing,
                                 double tolerance, const wk_run *run)
{
    model_writer writer = {
        .model = model, .pointing = pointing, .tolerance = tolerance, .run = run};
    wk_vis_format format;
    WK_TRY(wk_vis_format_require(input, &format));
    if (format == WK_VIS_UVFITS)
        return write_copy(input, target, &writer);
    if (!target->column || target->output)
        return wk_fail(
            WK_ERROR_ARGUMENT,
            "%s is a Measurement Set: name a column, such as MODEL_DATA, and no output file",
            input);
    if (!is_column_name(target->column))
        return wk_fail(WK_ERROR_ARGUMENT, "'%s' cannot name a column: use letters, digits and _",
                       target->column);
    WK_TRY(wk_visfile_open_as(input, format, true, &writer.file));
    return wk_visfile_finish(writer.file, fill_column(target, &writer));
}

static wk_status create_at(const char *path, wk_vis_format format,
                           const wk_observation *observation, const wk_run *run)
{
    const wk_vis_backend *backend = NULL;
    WK_TRY(wk_vis_backend_load(format, &backend));
    WK_TRY(backend->create(path, observation));
    model_writer writer = {.model = &observation->model,
                           .pointing = &observation->pointing,
                           .tolerance = INFINITY,
                           .run = run};
    return fill_new_file(path, format, &writer);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *position)
{
    (void)info, (void)type, (void)position;
    return remove(path);
}

static wk_status create_folder(const char *path, const wk_observation *observation,
                               const wk_run *run)
{
    if (access(path, F_OK) == 0)
        return wk_fail(WK_ERROR_IO,
                       "%s exists, and a Measurement Set is never replaced: remove it first", path);
    char folder[PATH_MAX], table[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%s.part-XXXXXX", path);
    if (!mkdtemp(folder))
        return wk_fail(WK_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
    snprintf(table, sizeof table, "%s/table", folder);
    wk_status status = create_at(table, WK_VIS_MS, observation, run);
    if (status == WK_OK && rename(table, path) != 0)
        status = wk_fail(WK_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}

wk_status wk_visfile_create(const char *path, const wk_observation *observation, const wk_run *run)
{
    if (observation->correlations != 2 && observation->correlations != 4)
        return wk_fail(WK_ERROR_ARGUMENT, "there are 2 or 4 correlations, not %zu",
                       observation->correlations);
    if (!observation->row_count || !observation->spectrum.channels || !observation->antenna_count)
        return wk_fail(WK_ERROR_ARGUMENT, "an observation needs rows, channels and antennas");
    wk_vis_format format = wk_vis_format_of_name(path);
    if (format == WK_VIS_UNKNOWN)
        return wk_fail(WK_ERROR_ARGUMENT, "%s should end in .uvfits or .ms", path);
    if (format == WK_VIS_MS)
        return create_folder(path, observation, run);
    wk_output *output = NULL;
    WK_TRY(wk_output_open_seekable(path, &output));
    return commit_if_whole(output,
                           create_at(wk_output_temporary_path(output), format, observation, run));
}
