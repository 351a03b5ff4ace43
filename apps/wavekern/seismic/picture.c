#include "seismic/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_COLUMNS = 2400, MOST_CELLS = 1 << 24, CLIP_SAMPLES = 1 << 16 };

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

plot_axis time_axis_of(wk_time_axis axis)
{
    double end = axis.t0 + axis.dt * (double)MAX(axis.samples - 1, 1);
    return (plot_axis){.label = "Time (s)", .from = end, .to = axis.t0};
}

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Of the nonzero values, which it reorders; 1 if there are none. */
static float quantile(float *values, size_t count, double share)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] != 0)
            values[kept++] = values[i];
    qsort(values, kept, sizeof *values, compare_floats);
    return kept ? values[(size_t)(share * (double)(kept - 1))] : 1;
}

static float clip_level(const wk_gather *traces, float *scratch)
{
    size_t total = traces->traces * traces->axis.samples, count = 0;
    for (size_t i = 0; i < total; i += (total / CLIP_SAMPLES + 1) | 1)
        scratch[count++] = fabsf(traces->data[i]);
    return quantile(scratch, count, 0.985);
}

/* Sets the image's columns to span the positions, and returns their usual spacing. */
static double lay_out_columns(const wk_gather *traces, float *scratch, plot_image *image)
{
    size_t count = traces->traces;
    memcpy(scratch, traces->offsets, count * sizeof *scratch);
    qsort(scratch, count, sizeof *scratch, compare_floats);
    double first = scratch[0], span = scratch[count - 1] - first;
    for (size_t i = 0; i + 1 < count; i++)
        scratch[i] = scratch[i + 1] - scratch[i];
    double spacing = quantile(scratch, count - 1, 0.75);
    image->columns = MIN(MOST_COLUMNS, 1 + MOST_CELLS / image->rows);
    image->dx = (span + spacing) / (double)image->columns;
    image->x0 = first - spacing / 2 + image->dx / 2;
    return spacing;
}

static void fill_column(const wk_gather *traces, double position, double reach, float *column)
{
    size_t nearest = 0, samples = traces->axis.samples;
    for (size_t k = 1; k < traces->traces; k++)
        if (fabs(traces->offsets[k] - position) < fabs(traces->offsets[nearest] - position))
            nearest = k;
    bool in_gap = fabs(traces->offsets[nearest] - position) > reach;
    for (size_t i = 0; i < samples; i++)
        column[i] = in_gap ? NAN : traces->data[nearest * samples + i];
}

wk_status trace_panel(const wk_gather *traces, const char *position_label, const char *quantity,
                      plot_panel *panel)
{
    wk_time_axis axis = traces->axis;
    *panel = (plot_panel){.x = {.label = position_label},
                          .y = time_axis_of(axis),
                          .image = {.rows = axis.samples,
                                    .column_stride = axis.samples,
                                    .row_stride = 1,
                                    .y0 = axis.t0,
                                    .dy = axis.dt,
                                    .colours = quantity ? PLOT_VIRIDIS : PLOT_GREY,
                                    .bar_label = quantity,
                                    .smooth = true}};
    plot_image *image = &panel->image;
    float *scratch = wk_alloc(MAX(traces->traces, CLIP_SAMPLES + 1), sizeof *scratch);
    if (!scratch)
        return WK_ERROR_MEMORY;
    double spacing = lay_out_columns(traces, scratch, image);
    if (!quantity) { /* peaks are black, as on paper */
        image->low = clip_level(traces, scratch);
        image->high = -image->low;
    }
    wk_free(scratch);
    float *cells = wk_alloc(image->columns, axis.samples * sizeof *cells);
    for (size_t i = 0; cells && i < image->columns; i++)
        fill_column(traces, image->x0 + (double)i * image->dx, fmax(spacing, image->dx),
                    cells + i * axis.samples);
    image->values = cells;
    return cells ? WK_OK : WK_ERROR_MEMORY;
}

void trace_panel_free(plot_panel *panel)
{
    wk_free((void *)panel->image.values);
}
