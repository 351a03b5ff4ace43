#include "seismic/section.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "seismic/picture.h"
#include "seismic/trace_output.h"

enum { MOST_COLUMNS = 2400, MOST_PICTURE_SAMPLES = 1 << 24 };

struct section {
    const char *path, *source;
    section_kind kind;
    wk_time_axis axis;
    bool is_picture;
    trace_output file;

    /* A picture keeps every `stride`th trace of one line, so that any length fits. */
    trace_relay to_picture;
    bool is_3d;
    int32_t inline_number;
    float *traces, positions[MOST_COLUMNS];
    size_t capacity, count, stride, seen;
};

wk_trace stacked_trace(wk_trace trace, size_t live)
{
    for (int axis = 0; axis < 2; axis++) {
        wk_trace_field source = axis ? WK_FIELD_SOURCE_Y : WK_FIELD_SOURCE_X;
        wk_trace_field receiver = axis ? WK_FIELD_RECEIVER_Y : WK_FIELD_RECEIVER_X;
        int64_t sum = (int64_t)wk_trace_get(&trace, source) + wk_trace_get(&trace, receiver);
        wk_trace_set(&trace, source, sum / 2);
        wk_trace_set(&trace, receiver, sum / 2);
    }
    wk_trace_set(&trace, WK_FIELD_OFFSET, 0);
    wk_trace_set(&trace, WK_FIELD_STACKED_TRACES, (int64_t)live);
    if (wk_trace_get(&trace, WK_FIELD_MARK) == WK_MARK_CORRECTED)
        wk_trace_set(&trace, WK_FIELD_MARK, 0);
    return trace;
}

wk_trace zero_offset_trace(const wk_cmp *cmp)
{
    size_t first = 0, live = 0;
    for (size_t k = cmp->fold; k-- > 0;) {
        live += !cmp->traces[k].dead;
        first = k < cmp->own_fold && !cmp->traces[k].dead ? k : first;
    }
    return stacked_trace(cmp->traces[first], live);
}

static wk_status keep_for_picture(void *context, const wk_trace *trace, const float *samples)
{
    section *output = context;
    wk_location location = trace->location;
    size_t row = output->axis.samples;
    if (output->count == 0 && location.inline_number > output->inline_number)
        output->inline_number = location.inline_number;
    if (location.inline_number != output->inline_number || output->seen++ % output->stride != 0)
        return WK_OK;
    if (output->count == output->capacity) {
        output->count /= 2;
        output->stride *= 2;
        for (size_t i = 1; i < output->count; i++) {
            output->positions[i] = output->positions[2 * i];
            memcpy(output->traces + i * row, output->traces + 2 * i * row, row * sizeof(float));
        }
    }
    output->positions[output->count] = (float)position_on_line(output->is_3d, location);
    memcpy(output->traces + output->count++ * row, samples, row * sizeof(float));
    return WK_OK;
}

wk_status section_open(const char *path, section_kind kind, const seismic_input *input,
                       const wk_survey *survey, section **opened)
{
    section *output = *opened = wk_alloc(1, sizeof *output);
    if (!output)
        return WK_ERROR_MEMORY;
    *output = (section){.path = path,
                        .source = input->layout->name,
                        .kind = kind,
                        .axis = {survey->samples, survey->dt, survey->start_time},
                        .is_picture = has_extension(path, ".png"),
                        .is_3d = input->layout->geometry == WK_GEOMETRY_3D,
                        .inline_number = survey->fullest.inline_number,
                        .stride = 1};
    if (output->is_picture) {
        output->to_picture = (trace_relay){survey->samples, keep_for_picture, output, NULL};
        output->capacity = MIN(MOST_COLUMNS, 2 + 2 * (MOST_PICTURE_SAMPLES / 2 / survey->samples));
        output->traces = wk_alloc(output->capacity, survey->samples * sizeof(float));
        return output->traces ? WK_OK : WK_ERROR_MEMORY;
    }
    char description[160];
    snprintf(description, sizeof description, "%s, by Wavekern %s\n%s", kind.title, wk_version(),
             kind.quantity ? kind.quantity : "");
    wk_seismic_writer_options options = {.samples = survey->samples,
                                         .dt = survey->dt,
                                         .unit = input->layout->unit,
                                         .label = input->layout->label,
                                         .description = description};
    return trace_output_open(&output->file, path, &options, survey, 1);
}

wk_status section_add_trace(section *output, wk_trace trace, uint64_t index, const float *samples)
{
    if (output->is_picture)
        return relay_put(&output->to_picture, &trace, samples, 1);
    wk_trace_set(&trace, WK_FIELD_LINE_SEQUENCE, (int64_t)index + 1);
    wk_trace_set(&trace, WK_FIELD_FILE_SEQUENCE, (int64_t)index + 1);
    return trace_output_write(&output->file, &trace, samples, 1);
}

wk_status section_add(section *output, const wk_cmp *cmp, const float *samples)
{
    return section_add_trace(output, zero_offset_trace(cmp), cmp->index, samples);
}

wk_status section_add_batch(section *output, const pipeline_batch *batch, const float *samples)
{
    for (size_t i = 0; i < batch->count; i++)
        WK_TRY(section_add(output, &batch->cmps[i], samples + i * output->axis.samples));
    return WK_OK;
}

static wk_status draw_section(const section *output, wk_output **file)
{
    char title[256];
    int length = snprintf(title, sizeof title, "%s of %.160s", output->kind.title,
                          file_name_of(output->source));
    if (output->is_3d)
        snprintf(title + length, sizeof title - length, ", inline %d", output->inline_number);
    wk_gather traces = {.data = output->traces,
                        .offsets = output->positions,
                        .traces = output->count,
                        .axis = output->axis};
    plot_panel panel;
    const char *position = output->is_3d ? "Crossline" : "CDP", *quantity = output->kind.quantity;
    WK_TRY(quantity ? quantity_panel(&traces, position, quantity, &panel)
                    : amplitude_panel(&traces, position, &traces, &panel));
    plot_figure figure = {title, &panel, 1, .width = 1280, .height = 860};
    wk_status status = plot_draw_png(&figure, output->path, file);
    trace_panel_free(&panel);
    return status;
}

/* All ranks' traces reach the unfinished file. */
static wk_status complete(section *output, wk_status status)
{
    return output->is_picture ? relay_finish(&output->to_picture, status)
                              : trace_output_complete(&output->file, status);
}

/* Frees the section, and leaves its file, if this rank has one, to be committed. */
static wk_status release(section *output, wk_status status, wk_output **file)
{
    if (status != WK_OK)
        wk_seismic_discard(output->file.writer);
    else if (output->file.writer)
        status = wk_seismic_release(output->file.writer, file);
    else if (output->is_picture && team_is_leader())
        status = draw_section(output, file);
    wk_free(output->traces);
    wk_free(output);
    return status;
}

wk_status section_finish_all(section *const *outputs, size_t count, wk_status status)
{
    wk_output *files[MOST_SECTIONS] = {0};
    size_t written = 0;
    for (size_t i = 0; i < count; i++)
        status = outputs[i] ? complete(outputs[i], status) : status;
    for (size_t i = 0; i < count; i++) {
        status = outputs[i] ? release(outputs[i], status, &files[written]) : status;
        written += files[written] != NULL;
    }
    if (status == WK_OK)
        return wk_output_commit_all(files, written);
    for (size_t i = 0; i < written; i++)
        wk_output_discard(files[i]);
    return status;
}

wk_status section_finish(section *output, wk_status status)
{
    return section_finish_all(&output, 1, status);
}
