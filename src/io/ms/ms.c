/* Measurement Sets: a setup is a row of DATA_DESCRIPTION. */
#include "io/ms/ms.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const wk_correlation CORRELATIONS[] = {
    WK_CORRELATION_OTHER, WK_CORRELATION_I,  WK_CORRELATION_Q,  WK_CORRELATION_U,
    WK_CORRELATION_V,     WK_CORRELATION_RR, WK_CORRELATION_RL, WK_CORRELATION_LR,
    WK_CORRELATION_LL,    WK_CORRELATION_XX, WK_CORRELATION_XY, WK_CORRELATION_YX,
    WK_CORRELATION_YY};

/* In the order of MEAS_FREQ_REF's codes. */
static const char *const SPECTRAL_FRAMES[] = {"SOURCE",   "LSRK",     "LSRD",
                                              "BARYCENT", "GEOCENTR", "TOPOCENT",
                                              "GALACTOC", "LOCALGRP", "CMBDIPOL"};

static const struct {
    const char *casacore, *fits;
    double equinox;
} FRAMES[] = {{"J2000", "FK5", 2000},
              {"", "FK5", 2000},
              {"B1950", "FK4", 1950},
              {"B1950_VLA", "FK4", 1979.9},
              {"APP", "GAPPT", 0}};

enum { FIELD, DATA_DESCRIPTION, SPECTRAL_WINDOW, POLARIZATION, OBSERVATION, SUBTABLES };
static const char *const SUBTABLE_NAMES[] = {"FIELD", "DATA_DESCRIPTION", "SPECTRAL_WINDOW",
                                             "POLARIZATION", "OBSERVATION"};

static wk_status get_int(const ms_table *table, const char *column, size_t row, int32_t *value)
{
    return ms_get(table, &(ms_cells){column, MS_INT, row, 1, {0, 0}}, value);
}

static wk_status read_field(const ms_table *fields, size_t row, wk_pointing *pointing)
{
    /* The first term of a polynomial in time. A cell of another shape fails in ms_get. */
    enum { MAX_TERMS = 16 };
    double terms[2 * MAX_TERMS];
    size_t shape[2];
    WK_TRY(ms_cell_shape(fields, "PHASE_DIR", row, shape));
    WK_TRY(ms_get(fields,
                  &(ms_cells){"PHASE_DIR", MS_DOUBLE, row, 1, {2, WK_MIN(shape[1], MAX_TERMS)}},
                  terms));
    if (!isfinite(terms[0] + terms[1]))
        return wk_fail(WK_ERROR_DATA, "field %zu has no finite PHASE_DIR", row);
    pointing->ra = terms[0];
    pointing->dec = terms[1];
    char name[WK_NAME_SIZE];
    WK_TRY(ms_get_frame(fields, "PHASE_DIR", row, name));
    const char *frame = name;
    for (size_t i = 0; i < WK_LENGTH(FRAMES); i++) {
        if (strcmp(name, FRAMES[i].casacore) == 0) {
            frame = FRAMES[i].fits;
            pointing->equinox = FRAMES[i].equinox;
        }
    }
    snprintf(pointing->frame, sizeof pointing->frame, "%.15s", frame);
    return ms_get_text(fields, "NAME", row, pointing->object);
}

/* A setup that refers to nothing is left without channels, which matters only if rows use it. */
static wk_status read_setup(ms_table *const *tables, size_t row, wk_vis_setup *setup,
                            int32_t *frame)
{
    int32_t window = 0, polarisation = 0, types[WK_MAX_CORRELATIONS];
    WK_TRY(get_int(tables[DATA_DESCRIPTION], "SPECTRAL_WINDOW_ID", row, &window));
    WK_TRY(get_int(tables[DATA_DESCRIPTION], "POLARIZATION_ID", row, &polarisation));
    setup->window_count = 1;
    if ((size_t)window >= ms_rows(tables[SPECTRAL_WINDOW]) ||
        (size_t)polarisation >= ms_rows(tables[POLARIZATION]))
        return WK_OK;
    setup->first_window = (size_t)window;
    size_t channels[2], correlations[2];
    WK_TRY(ms_cell_shape(tables[SPECTRAL_WINDOW], "CHAN_FREQ", (size_t)window, channels));
    WK_TRY(ms_cell_shape(tables[POLARIZATION], "CORR_TYPE", (size_t)polarisation, correlations));
    if (!channels[0] || channels[0] > WK_MAX_ROW_CHANNELS || !correlations[0] ||
        correlations[0] > WK_MAX_CORRELATIONS)
        return WK_OK;

    setup->correlation_count = correlations[0];
    WK_TRY(ms_get(tables[POLARIZATION],
                  &(ms_cells){"CORR_TYPE", MS_INT, (size_t)polarisation, 1, {correlations[0], 0}},
                  types));
    for (size_t c = 0; c < correlations[0]; c++)
        setup->correlations[c] =
            CORRELATIONS[(size_t)types[c] < WK_LENGTH(CORRELATIONS) ? types[c] : 0];
    double *frequencies = wk_setup_allocate_spectrum(setup, channels[0]);
    if (!frequencies)
        return WK_ERROR_MEMORY;
    double *widths = frequencies + channels[0];
    ms_cells cells = {"CHAN_FREQ", MS_DOUBLE, (size_t)window, 1, {channels[0], 0}};
    WK_TRY(ms_get(tables[SPECTRAL_WINDOW], &cells, frequencies));
    cells.column = "CHAN_WIDTH";
    WK_TRY(ms_cell_shape(tables[SPECTRAL_WINDOW], cells.column, cells.first, channels));
    if (channels[0] == cells.shape[0])
        WK_TRY(ms_get(tables[SPECTRAL_WINDOW], &cells, widths));
    for (size_t c = 0; c < cells.shape[0]; c++)
        widths[c] = fabs(widths[c]);
    return get_int(tables[SPECTRAL_WINDOW], "MEAS_FREQ_REF", cells.first, frame);
}

static wk_status read_subtables(const char *path, ms_table *const *tables,
                                wk_vis_contents *contents)
{
    for (size_t t = FIELD; t <= DATA_DESCRIPTION; t++)
        WK_TRY(wk_check_table_rows(path, SUBTABLE_NAMES[t], ms_rows(tables[t])));
    WK_TRY(
        wk_contents_allocate(contents, ms_rows(tables[FIELD]), ms_rows(tables[DATA_DESCRIPTION])));
    wk_pointing common = {0};
    if (ms_rows(tables[OBSERVATION]))
        WK_TRY(ms_get_text(tables[OBSERVATION], "TELESCOPE_NAME", 0, common.telescope));
    int32_t shared_frame = -1;
    for (size_t s = 0, channels = 0; s < contents->setup_count; s++) {
        int32_t frame = shared_frame;
        WK_TRY(read_setup(tables, s, &contents->setups[s], &frame));
        channels += contents->setups[s].spectrum.channels;
        WK_TRY(wk_check_channels(path, channels));
        shared_frame = s == 0 || frame == shared_frame ? frame : -1;
    }
    if ((size_t)shared_frame < WK_LENGTH(SPECTRAL_FRAMES))
        snprintf(common.spectral_frame, sizeof common.spectral_frame, "%s",
                 SPECTRAL_FRAMES[shared_frame]);
    for (size_t f = 0; f < contents->field_count; f++) {
        contents->fields[f].pointing = common;
        WK_TRY(read_field(tables[FIELD], f, &contents->fields[f].pointing));
    }
    return WK_OK;
}

/* Some storage managers repeat a value for as many rows as are claimed, but baselines are stored.
 */
static wk_status check_last_row(const char *path, const ms_table *set)
{
    size_t rows = ms_rows(set);
    double uvw[3];
    if (rows == 0 || ms_get(set, &(ms_cells){"UVW", MS_DOUBLE, rows - 1, 1, {3, 0}}, uvw) == WK_OK)
        return WK_OK;
    return wk_fail(WK_ERROR_DATA, "%s claims %zu rows, but has no UVW for the last (%s)", path,
                   rows, wk_last_error());
}

static wk_status open_set(const char *path, bool writable, wk_vis_contents *contents, void **handle)
{
    ms_table *set = NULL, *tables[SUBTABLES] = {NULL};
    WK_TRY(ms_open(path, writable, &set));
    *handle = set;
    contents->rows = ms_rows(set);
    contents->column_count = ms_complex_columns(set, contents->columns, WK_MAX_DATA_COLUMNS);
    wk_status status = WK_OK;
    for (size_t t = 0; t < SUBTABLES && status == WK_OK; t++)
        status = ms_open_subtable(set, SUBTABLE_NAMES[t], false, &tables[t]);
    if (status == WK_OK)
        status = read_subtables(path, tables, contents);
    for (size_t t = 0; t < SUBTABLES; t++)
        ms_close(tables[t]);
    return status == WK_OK ? check_last_row(path, set) : status;
}

static wk_status close_set(void *handle)
{
    return ms_close(handle);
}

static wk_status read_keys(void *handle, size_t first, size_t count, int32_t *fields,
                           int32_t *setups)
{
    WK_TRY(ms_get(handle, &(ms_cells){"FIELD_ID", MS_INT, first, count, {0, 0}}, fields));
    return ms_get(handle, &(ms_cells){"DATA_DESC_ID", MS_INT, first, count, {0, 0}}, setups);
}

static wk_status read_rows(void *handle, size_t first, size_t count, wk_vis_row *rows)
{
    for (size_t done = 0; done < count; done += MS_BLOCK_ROWS) {
        double uvw[MS_BLOCK_ROWS][3], times[MS_BLOCK_ROWS];
        int32_t antenna1[MS_BLOCK_ROWS], antenna2[MS_BLOCK_ROWS];
        bool flagged[MS_BLOCK_ROWS];
        size_t start = first + done, block = WK_MIN(MS_BLOCK_ROWS, count - done);
        WK_TRY(ms_get(handle, &(ms_cells){"UVW", MS_DOUBLE, start, block, {3, 0}}, uvw));
        WK_TRY(ms_get(handle, &(ms_cells){"TIME", MS_DOUBLE, start, block, {0, 0}}, times));
        WK_TRY(ms_get(handle, &(ms_cells){"ANTENNA1", MS_INT, start, block, {0, 0}}, antenna1));
        WK_TRY(ms_get(handle, &(ms_cells){"ANTENNA2", MS_INT, start, block, {0, 0}}, antenna2));
        WK_TRY(ms_get(handle, &(ms_cells){"FLAG_ROW", MS_BOOL, start, block, {0, 0}}, flagged));
        for (size_t i = 0; i < block; i++)
            rows[done + i] = (wk_vis_row){
                {uvw[i][0], uvw[i][1], uvw[i][2]}, times[i], antenna1[i], antenna2[i], flagged[i]};
    }
    return WK_OK;
}

static ms_cells sample_cells(const char *column, ms_type type, wk_row_range range)
{
    return (ms_cells){column,
                      type,
                      range.first,
                      range.count,
                      {range.setup->correlation_count, range.setup->spectrum.channels}};
}

/* Writers declare some columns and then leave them empty. */
static wk_status get_if_filled(const ms_table *set, ms_cells cells, void *values, bool *filled)
{
    size_t shape[2];
    WK_TRY(ms_cell_shape(set, cells.column, cells.first, shape));
    *filled = shape[0] && shape[1];
    if (*filled && (shape[0] != cells.shape[0] || shape[1] != cells.shape[1]))
        return wk_fail(WK_ERROR_DATA,
                       "%s has %zu correlations and %zu channels in row %zu, but the subtables say "
                       "%zu and %zu",
                       cells.column, shape[0], shape[1], cells.first, cells.shape[0],
                       cells.shape[1]);
    return *filled ? ms_get(set, &cells, values) : WK_OK;
}

/* Turns [row][correlation] into [row][channel][correlation], from the end so as to work in place.
 */
static void spread_over_channels(wk_row_range range, float *weights)
{
    size_t correlations = range.setup->correlation_count, samples = wk_row_samples(range.setup);
    for (size_t i = range.count * samples; i-- > 0;)
        weights[i] = weights[i / samples * correlations + i % correlations];
}

/* Sets that were joined may have a WEIGHT_SPECTRUM in some rows only. */
static wk_status read_weights(const ms_table *set, wk_row_range range, wk_raw_samples *samples)
{
    for (size_t done = 0; done < range.count;) {
        wk_row_range part = {range.first + done, range.count - done, range.setup};
        ms_cells cells = sample_cells("WEIGHT_SPECTRUM", MS_FLOAT, part);
        bool filled = false;
        WK_TRY(ms_filled_run(set, &cells, &filled, &part.count));
        samples->weights_per_channel = filled || part.count < range.count;
        cells.count = part.count;
        if (!filled) {
            cells.column = "WEIGHT";
            cells.shape[1] = 0;
        }
        float *weights = samples->weights + done * wk_row_samples(range.setup);
        WK_TRY(ms_get(set, &cells, weights));
        if (!filled && samples->weights_per_channel)
            spread_over_channels(part, weights);
        done += part.count;
    }
    return WK_OK;
}

static wk_status read_samples(void *handle, const char *column, wk_row_range range,
                              wk_raw_samples *samples)
{
    bool filled = false;
    WK_TRY(get_if_filled(handle, sample_cells(column, MS_COMPLEX, range), samples->data, &filled));
    if (!samples->weights)
        return WK_OK;
    if (!filled)
        return wk_fail(WK_ERROR_DATA, "the column %s is empty in row %zu: choose another", column,
                       range.first);
    WK_TRY(get_if_filled(handle, sample_cells("FLAG", MS_BOOL, range), samples->flags, &filled));
    if (!filled)
        memset(samples->flags, 0, range.count * wk_row_samples(range.setup));
    return read_weights(handle, range, samples);
}

static wk_status write_data(void *handle, const char *column, wk_row_range range, const float *data)
{
    ms_cells cells = sample_cells(column, MS_COMPLEX, range);
    return ms_put(handle, &cells, data);
}

static wk_status begin_column(void *handle, const char *draft, const char *name,
                              const wk_vis_setup *typical)
{
    char columns[WK_MAX_DATA_COLUMNS][WK_NAME_SIZE];
    size_t count = ms_complex_columns(handle, columns, WK_MAX_DATA_COLUMNS), found = 0;
    while (found < count && strcmp(columns[found], name) != 0)
        found++;
    if (found == count && ms_has_column(handle, name))
        return wk_fail(WK_ERROR_ARGUMENT, "the column %s exists, and is not one of visibilities",
                       name);
    ms_drop_column(handle, draft);
    return ms_add_complex_column(
        handle, draft, (size_t[]){typical->correlation_count, typical->spectrum.channels});
}

static wk_status commit_column(void *handle, const char *draft, const char *name)
{
    return ms_move_column(handle, draft, name);
}

static void discard_column(void *handle, const char *draft)
{
    ms_drop_column(handle, draft);
}

WK_API const wk_vis_backend wk_module = {
    .open = open_set,
    .close = close_set,
    .read_keys = read_keys,
    .read_rows = read_rows,
    .read_samples = read_samples,
    .write_data = write_data,
    .create = ms_create_observation,
    .begin_column = begin_column,
    .commit_column = commit_column,
    .discard_column = discard_column,
};
