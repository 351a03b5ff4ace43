/* Turns a selection from an open file into pieces of Stokes visibilities. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/common.h"
#include "io/radio/index_list.h"
#include "io/radio/stokes.h"
#include "io/radio/visfile.h"

/* Stored samples per piece: few enough to stay in cache until they have been converted. */
enum { PIECE_SAMPLES = 1 << 16, PIECE_ROWS = 4096 };

/* What is taken from the rows of one setup. */
typedef struct {
    size_t *channels;
    size_t channel_count;
    double *frequencies; /* Followed by the widths. */
    size_t spectrum;
    wk_stokes_recipe recipes[WK_MAX_STOKES];
} setup_choice;

typedef struct wk_vis_reader {
    wk_visfile *file;
    size_t field;
    const char *column;
    wk_stokes_range stokes;
    bool ignore_flags;
    setup_choice *choices;
    wk_spectrum *spectra;
    size_t spectrum_count;
    wk_row_run *runs;
    size_t *run_starts; /* Among the selected rows; one more than there are runs. */
    size_t run_count;
    size_t capacity; /* Samples in each of the buffers below. */
    wk_raw_samples raw;
    float *vis, *weights;
    wk_vis_row rows[PIECE_ROWS];
    double uvw[3 * PIECE_ROWS];
} wk_vis_reader;

void wk_vis_reader_free(wk_vis_reader *reader)
{
    if (!reader)
        return;
    for (size_t s = 0; reader->choices && s < reader->file->contents.setup_count; s++) {
        wk_free(reader->choices[s].channels);
        wk_free(reader->choices[s].frequencies);
    }
    void *arrays[] = {reader->choices,    reader->spectra,  reader->runs,
                      reader->run_starts, reader->raw.data, reader->raw.weights,
                      reader->raw.flags,  reader->vis,      reader->weights};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        wk_free(arrays[i]);
    wk_free(reader);
}

static wk_status no_such_field(const wk_visfile *file, const char *wanted)
{
    char list[256] = "";
    for (size_t f = 0, end = 0; f < file->contents.field_count && end < sizeof list; f++)
        if (file->contents.fields[f].rows)
            end += (size_t)snprintf(list + end, sizeof list - end, "%s%zu (%s)", end ? ", " : "", f,
                                    file->contents.fields[f].pointing.object);
    return wk_fail(WK_ERROR_ARGUMENT, "%s has no rows in field '%s'; fields with rows: %s",
                   file->path, wanted, list);
}

static wk_status choose_field(const wk_visfile *file, const char *wanted, size_t *field)
{
    const wk_vis_contents *contents = &file->contents;
    if (contents->rows == 0)
        return wk_fail(WK_ERROR_DATA, "%s has no rows", file->path);
    char *end = NULL;
    if (wanted && isdigit((unsigned char)*wanted)) {
        *field = strtoull(wanted, &end, 10);
        if (!*end && *field < contents->field_count)
            return contents->fields[*field].rows ? WK_OK : no_such_field(file, wanted);
    }
    for (*field = 0; *field < contents->field_count; ++*field) {
        const wk_vis_field *candidate = &contents->fields[*field];
        if (candidate->rows && (!wanted || strcasecmp(candidate->pointing.object, wanted) == 0))
            return WK_OK;
    }
    return no_such_field(file, wanted);
}

static wk_status choose_column(const wk_visfile *file, const char *wanted, const char **column)
{
    *column = wk_visfile_find_column(file, wanted ? wanted : "CORRECTED_DATA");
    if (!*column && !wanted)
        *column = wk_visfile_find_column(file, "DATA");
    if (*column)
        return WK_OK;
    char list[256] = " none";
    for (size_t c = 0, end = 0; c < file->contents.column_count && end < sizeof list; c++)
        end += (size_t)snprintf(list + end, sizeof list - end, " %s", file->contents.columns[c]);
    return wk_fail(WK_ERROR_ARGUMENT, "%s has no column %s; its columns of visibilities are:%s",
                   file->path, wanted ? wanted : "DATA", list);
}

static size_t window_channels(const wk_vis_setup *setup)
{
    return setup->spectrum.channels / setup->window_count;
}

/* Setups that differ only in their correlations share a spectrum, which grids faster. */
static size_t add_spectrum(wk_vis_reader *reader, const wk_spectrum *spectrum)
{
    for (size_t s = 0; s < reader->spectrum_count; s++)
        if (reader->spectra[s].channels == spectrum->channels &&
            memcmp((const void *)reader->spectra[s].frequencies,
                   (const void *)spectrum->frequencies, spectrum->channels * sizeof(double)) == 0)
            return s;
    reader->spectra[reader->spectrum_count] = *spectrum;
    return reader->spectrum_count++;
}

static wk_status choose_from_setup(wk_vis_reader *reader, size_t index, const bool *windows,
                                   const bool *channels)
{
    const wk_vis_setup *setup = &reader->file->contents.setups[index];
    setup_choice *choice = &reader->choices[index];
    size_t total = setup->spectrum.channels, per_window = window_channels(setup);
    choice->channels = wk_alloc(total, sizeof *choice->channels);
    choice->frequencies = wk_alloc(2 * total, sizeof *choice->frequencies);
    if (!choice->channels || !choice->frequencies)
        return WK_ERROR_MEMORY;
    size_t count = 0;
    for (size_t c = 0; c < total; c++) {
        if (!windows[setup->first_window + c / per_window] || !channels[c % per_window])
            continue;
        choice->frequencies[count] = setup->spectrum.frequencies[c];
        choice->frequencies[total + count] = setup->spectrum.widths[c];
        choice->channels[count++] = c;
    }
    choice->channel_count = count;
    if (count == 0)
        return WK_OK;
    choice->spectrum = add_spectrum(
        reader, &(wk_spectrum){count, choice->frequencies, choice->frequencies + total});
    reader->capacity = WK_MAX(reader->capacity, wk_row_samples(setup));
    for (size_t s = 0; s < reader->stokes.count; s++)
        WK_TRY(wk_stokes_find_recipe(setup, (wk_stokes)(reader->stokes.first + s),
                                     &choice->recipes[s]));
    return WK_OK;
}

static wk_status choose_runs(wk_vis_reader *reader, const bool *windows, const bool *channels)
{
    const wk_visfile *file = reader->file;
    for (const wk_row_run *run = file->runs; run < file->runs + file->run_count; run++) {
        if (run->field != reader->field)
            continue;
        if (!reader->choices[run->setup].channels)
            WK_TRY(choose_from_setup(reader, run->setup, windows, channels));
        if (reader->choices[run->setup].channel_count == 0)
            continue;
        size_t r = reader->run_count++;
        reader->runs[r] = *run;
        reader->run_starts[r + 1] = reader->run_starts[r] + run->count;
    }
    if (reader->run_count == 0)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "%s: field %zu has no rows in the chosen windows and channels", file->path,
                       reader->field);
    return WK_OK;
}

static wk_status choose_channels(wk_vis_reader *reader, const wk_vis_selection *selection)
{
    const wk_vis_contents *contents = &reader->file->contents;
    size_t window_count = 0, channel_count = 0;
    for (const wk_vis_setup *s = contents->setups; s < contents->setups + contents->setup_count;
         s++) {
        window_count = WK_MAX(window_count, s->first_window + s->window_count);
        channel_count = WK_MAX(channel_count, s->rows ? window_channels(s) : 0);
    }
    bool *windows = wk_alloc(window_count + channel_count, sizeof *windows);
    if (!windows)
        return WK_ERROR_MEMORY;
    bool *channels = windows + window_count;
    wk_status status = wk_index_list_parse(selection->windows, "window", windows, window_count);
    if (status == WK_OK)
        status = wk_index_list_parse(selection->channels, "channel", channels, channel_count);
    if (status == WK_OK)
        status = choose_runs(reader, windows, channels);
    wk_free(windows);
    return status;
}

static wk_status prepare_reader(wk_vis_reader *reader, const wk_vis_selection *selection)
{
    const wk_visfile *file = reader->file;
    WK_TRY(wk_stokes_parse(selection->stokes ? selection->stokes : "I", &reader->stokes));
    WK_TRY(choose_field(file, selection->field, &reader->field));
    WK_TRY(choose_column(file, selection->column, &reader->column));
    reader->ignore_flags = selection->ignore_flags;
    reader->capacity = PIECE_SAMPLES;
    reader->choices = wk_alloc_zeroed(file->contents.setup_count, sizeof *reader->choices);
    reader->spectra = wk_alloc(file->contents.setup_count, sizeof *reader->spectra);
    reader->runs = wk_alloc(file->run_count, sizeof *reader->runs);
    reader->run_starts = wk_alloc_zeroed(file->run_count + 1, sizeof *reader->run_starts);
    if (!reader->choices || !reader->spectra || !reader->runs || !reader->run_starts)
        return WK_ERROR_MEMORY;
    WK_TRY(choose_channels(reader, selection));

    reader->raw.data = wk_alloc(reader->capacity, 2 * sizeof(float));
    reader->raw.weights = wk_alloc(reader->capacity, sizeof(float));
    reader->raw.flags = wk_alloc(reader->capacity, 1);
    reader->vis = wk_alloc(reader->capacity * reader->stokes.count, 2 * sizeof(float));
    reader->weights = wk_alloc(reader->capacity * reader->stokes.count, sizeof(float));
    bool allocated = reader->raw.data && reader->raw.weights && reader->raw.flags && reader->vis &&
                     reader->weights;
    return allocated ? WK_OK : WK_ERROR_MEMORY;
}

/* The count that takes all the samples of a row that is of no use, or null. */
static uint64_t *whole_row_fate(const wk_vis_reader *reader, const wk_vis_row *row,
                                wk_vis_counts *counts)
{
    if (row->antenna1 == row->antenna2)
        return &counts->autocorrelations;
    if (row->flagged && !reader->ignore_flags)
        return &counts->flagged;
    return isfinite(row->uvw[0] + row->uvw[1] + row->uvw[2]) ? NULL : &counts->not_finite;
}

static void convert_row(wk_vis_reader *reader, const wk_row_run *run, size_t r,
                        wk_vis_counts *counts)
{
    const wk_vis_setup *setup = &reader->file->contents.setups[run->setup];
    const setup_choice *choice = &reader->choices[run->setup];
    const wk_raw_samples *raw = &reader->raw;
    size_t start = r * wk_row_samples(setup), channels = choice->channel_count;
    wk_stokes_row row = {
        .data = raw->data + 2 * start,
        .weights = raw->weights + (raw->weights_per_channel ? start : r * setup->correlation_count),
        .flags = raw->flags + start,
        .correlations = setup->correlation_count,
        .weight_stride = raw->weights_per_channel ? setup->correlation_count : 0,
        .channels = choice->channels,
        .channel_count = channels,
        .ignore_flags = reader->ignore_flags,
    };
    uint64_t *fate = whole_row_fate(reader, &reader->rows[r], counts);
    for (size_t axis = 0; axis < 3; axis++)
        reader->uvw[3 * r + axis] = fate ? 0 : reader->rows[r].uvw[axis];
    for (size_t s = 0; s < reader->stokes.count; s++) {
        size_t at = s * reader->capacity + r * channels;
        if (!fate) {
            wk_stokes_form(&row, &choice->recipes[s], reader->vis + 2 * at, reader->weights + at,
                           counts);
            continue;
        }
        *fate += channels;
        memset(reader->vis + 2 * at, 0, 2 * channels * sizeof(float));
        memset(reader->weights + at, 0, channels * sizeof(float));
    }
}

static size_t run_holding(const wk_vis_reader *reader, size_t row)
{
    size_t low = 0, high = reader->run_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(reader->run_starts[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

static wk_status read_piece(void *context, size_t first, size_t end, wk_vis_piece *piece)
{
    wk_vis_reader *reader = context;
    const wk_visfile *file = reader->file;
    if (first >= end || end > reader->run_starts[reader->run_count])
        return wk_fail(WK_ERROR_ARGUMENT, "%s: rows %zu to %zu are not in the selection",
                       file->path, first, end);
    size_t index = run_holding(reader, first);
    const wk_row_run *run = &reader->runs[index];
    const wk_vis_setup *setup = &file->contents.setups[run->setup];
    size_t room = WK_MIN(PIECE_ROWS, reader->capacity / wk_row_samples(setup));
    size_t count = WK_MIN(room, WK_MIN(end, reader->run_starts[index + 1]) - first);
    wk_row_range range = {run->first + first - reader->run_starts[index], count, setup};
    WK_TRY(file->backend->read_rows(file->handle, range.first, count, reader->rows));
    WK_TRY(file->backend->read_samples(file->handle, reader->column, range, &reader->raw));

    *piece = (wk_vis_piece){
        .rows = count, .spectrum = reader->choices[run->setup].spectrum, .uvw = reader->uvw};
    for (size_t s = 0; s < reader->stokes.count; s++) {
        piece->vis[s] = reader->vis + 2 * s * reader->capacity;
        piece->weights[s] = reader->weights + s * reader->capacity;
    }
    for (size_t r = 0; r < count; r++)
        convert_row(reader, run, r, &piece->counts);
    return WK_OK;
}

wk_status wk_visfile_source(wk_visfile *file, const wk_vis_selection *selection,
                            wk_vis_source *source)
{
    wk_vis_reader_free(file->reader);
    wk_vis_reader *reader = file->reader = wk_alloc_zeroed(1, sizeof *reader);
    if (!reader)
        return WK_ERROR_MEMORY;
    reader->file = file;
    WK_TRY(prepare_reader(reader, selection ? selection : &(wk_vis_selection){0}));
    *source = (wk_vis_source){
        .pointing = file->contents.fields[reader->field].pointing,
        .stokes = reader->stokes,
        .spectrum_count = reader->spectrum_count,
        .spectra = reader->spectra,
        .rows = reader->run_starts[reader->run_count],
        .read = read_piece,
        .context = reader,
    };
    WK_TRY(file->backend->read_rows(file->handle, reader->runs[0].first, 1, reader->rows));
    source->pointing.time = reader->rows[0].time;
    return WK_OK;
}

size_t wk_visfile_selected_field(const wk_visfile *file)
{
    return file->reader ? file->reader->field : 0;
}

const char *wk_visfile_selected_column(const wk_visfile *file)
{
    return file->reader ? file->reader->column : NULL;
}
