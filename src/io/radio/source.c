/* Reads the chosen rows of an open file as pieces of Stokes visibilities. */
#include <math.h>
#include <string.h>

#include "core/common.h"
#include "io/radio/selection.h"

/* Stored samples per piece: few enough to stay in cache until they have been converted. */
enum { PIECE_SAMPLES = 1 << 16, PIECE_ROWS = 4096 };

typedef struct wk_vis_reader {
    wk_vis_choice chosen;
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
    wk_vis_choice_free(&reader->chosen);
    void *arrays[] = {reader->raw.data, reader->raw.weights, reader->raw.flags,
                      reader->vis,      reader->weights,     reader};
    for (size_t i = 0; i < WK_LENGTH(arrays); i++)
        wk_free(arrays[i]);
}

static wk_status allocate_buffers(wk_vis_reader *reader)
{
    reader->capacity = WK_MAX(PIECE_SAMPLES, reader->chosen.longest_row);
    reader->raw.data = wk_alloc(reader->capacity, 2 * sizeof(float));
    reader->raw.weights = wk_alloc(reader->capacity, sizeof(float));
    reader->raw.flags = wk_alloc(reader->capacity, 1);
    reader->vis = wk_alloc(reader->capacity * reader->chosen.stokes.count, 2 * sizeof(float));
    reader->weights = wk_alloc(reader->capacity * reader->chosen.stokes.count, sizeof(float));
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
    if (row->flagged && !reader->chosen.ignore_flags)
        return &counts->flagged;
    return isfinite(row->uvw[0] + row->uvw[1] + row->uvw[2]) ? NULL : &counts->not_finite;
}

static void convert_row(wk_vis_reader *reader, const wk_row_run *run, size_t r,
                        wk_vis_counts *counts)
{
    const wk_vis_setup *setup = &reader->chosen.file->contents.setups[run->setup];
    const setup_choice *choice = &reader->chosen.setups[run->setup];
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
        .ignore_flags = reader->chosen.ignore_flags,
    };
    uint64_t *fate = whole_row_fate(reader, &reader->rows[r], counts);
    for (size_t axis = 0; axis < 3; axis++)
        reader->uvw[3 * r + axis] = fate ? 0 : reader->rows[r].uvw[axis];
    for (size_t s = 0; s < reader->chosen.stokes.count; s++) {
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
    size_t low = 0, high = reader->chosen.run_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(reader->chosen.run_starts[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

static wk_status read_piece(void *context, size_t first, size_t end, wk_vis_piece *piece)
{
    wk_vis_reader *reader = context;
    const wk_visfile *file = reader->chosen.file;
    if (first >= end || end > reader->chosen.run_starts[reader->chosen.run_count])
        return wk_fail(WK_ERROR_ARGUMENT, "%s: rows %zu to %zu are not in the selection",
                       file->path, first, end);
    size_t index = run_holding(reader, first);
    const wk_row_run *run = &reader->chosen.runs[index];
    const wk_vis_setup *setup = &file->contents.setups[run->setup];
    size_t room = WK_MIN(PIECE_ROWS, reader->capacity / wk_row_samples(setup));
    size_t count = WK_MIN(room, WK_MIN(end, reader->chosen.run_starts[index + 1]) - first);
    wk_row_range range = {run->first + first - reader->chosen.run_starts[index], count, setup};
    WK_TRY(file->backend->read_rows(file->handle, range.first, count, reader->rows));
    WK_TRY(file->backend->read_samples(file->handle, reader->chosen.column, range, &reader->raw));

    *piece = (wk_vis_piece){
        .rows = count, .spectrum = reader->chosen.setups[run->setup].spectrum, .uvw = reader->uvw};
    for (size_t s = 0; s < reader->chosen.stokes.count; s++) {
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
    WK_TRY(wk_vis_choose(file, selection ? selection : &(wk_vis_selection){0}, &reader->chosen));
    WK_TRY(allocate_buffers(reader));
    *source = (wk_vis_source){
        .pointing = file->contents.fields[reader->chosen.field].pointing,
        .stokes = reader->chosen.stokes,
        .spectrum_count = reader->chosen.spectrum_count,
        .spectra = reader->chosen.spectra,
        .rows = reader->chosen.run_starts[reader->chosen.run_count],
        .read = read_piece,
        .context = reader,
    };
    WK_TRY(file->backend->read_rows(file->handle, reader->chosen.runs[0].first, 1, reader->rows));
    source->pointing.time = reader->rows[0].time;
    return WK_OK;
}

size_t wk_visfile_selected_field(const wk_visfile *file)
{
    return file->reader ? file->reader->chosen.field : 0;
}

const char *wk_visfile_selected_column(const wk_visfile *file)
{
    return file->reader ? file->reader->chosen.column : NULL;
}
