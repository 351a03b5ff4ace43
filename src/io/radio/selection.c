#include "io/radio/selection.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/common.h"
#include "io/radio/index_list.h"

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
static size_t add_spectrum(wk_vis_choice *chosen, const wk_spectrum *spectrum)
{
    for (size_t s = 0; s < chosen->spectrum_count; s++)
        if (chosen->spectra[s].channels == spectrum->channels &&
            memcmp((const void *)chosen->spectra[s].frequencies,
                   (const void *)spectrum->frequencies, spectrum->channels * sizeof(double)) == 0)
            return s;
    chosen->spectra[chosen->spectrum_count] = *spectrum;
    return chosen->spectrum_count++;
}

static wk_status choose_from_setup(wk_vis_choice *chosen, size_t index, const bool *windows,
                                   const bool *channels)
{
    const wk_vis_setup *setup = &chosen->file->contents.setups[index];
    setup_choice *choice = &chosen->setups[index];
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
        chosen, &(wk_spectrum){count, choice->frequencies, choice->frequencies + total});
    chosen->longest_row = WK_MAX(chosen->longest_row, wk_row_samples(setup));
    for (size_t s = 0; s < chosen->stokes.count; s++)
        WK_TRY(wk_stokes_find_recipe(setup, (wk_stokes)(chosen->stokes.first + s),
                                     &choice->recipes[s]));
    return WK_OK;
}

static wk_status choose_runs(wk_vis_choice *chosen, const bool *windows, const bool *channels)
{
    const wk_visfile *file = chosen->file;
    for (const wk_row_run *run = file->runs; run < file->runs + file->run_count; run++) {
        if (run->field != chosen->field)
            continue;
        if (!chosen->setups[run->setup].channels)
            WK_TRY(choose_from_setup(chosen, run->setup, windows, channels));
        if (chosen->setups[run->setup].channel_count == 0)
            continue;
        size_t r = chosen->run_count++;
        chosen->runs[r] = *run;
        chosen->run_starts[r + 1] = chosen->run_starts[r] + run->count;
    }
    if (chosen->run_count == 0)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "%s: field %zu has no rows in the chosen windows and channels", file->path,
                       chosen->field);
    return WK_OK;
}

static wk_status choose_channels(wk_vis_choice *chosen, const wk_vis_selection *selection)
{
    const wk_vis_contents *contents = &chosen->file->contents;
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
        status = choose_runs(chosen, windows, channels);
    wk_free(windows);
    return status;
}

wk_status wk_vis_choose(const wk_visfile *file, const wk_vis_selection *selection,
                        wk_vis_choice *chosen)
{
    *chosen = (wk_vis_choice){.file = file, .ignore_flags = selection->ignore_flags};
    WK_TRY(wk_stokes_parse(selection->stokes ? selection->stokes : "I", &chosen->stokes));
    WK_TRY(choose_field(file, selection->field, &chosen->field));
    WK_TRY(choose_column(file, selection->column, &chosen->column));
    chosen->setups = wk_alloc_zeroed(file->contents.setup_count, sizeof *chosen->setups);
    chosen->spectra = wk_alloc(file->contents.setup_count, sizeof *chosen->spectra);
    chosen->runs = wk_alloc(file->run_count, sizeof *chosen->runs);
    chosen->run_starts = wk_alloc_zeroed(file->run_count + 1, sizeof *chosen->run_starts);
    if (!chosen->setups || !chosen->spectra || !chosen->runs || !chosen->run_starts)
        return WK_ERROR_MEMORY;
    return choose_channels(chosen, selection);
}

void wk_vis_choice_free(wk_vis_choice *chosen)
{
    for (size_t s = 0; chosen->setups && s < chosen->file->contents.setup_count; s++) {
        wk_free(chosen->setups[s].channels);
        wk_free(chosen->setups[s].frequencies);
    }
    wk_free(chosen->setups);
    wk_free(chosen->spectra);
    wk_free(chosen->runs);
    wk_free(chosen->run_starts);
}
