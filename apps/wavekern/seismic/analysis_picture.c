/* The picture of one velocity analysis: gather, spectrum with picks, and corrected gather. */
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "seismic/picture.h"
#include "seismic/spectra.h"

enum { PICK_COLOUR = 0xFFFFFF };

typedef struct {
    plot_panel panels[4]; /* each owns its image */
    size_t count;
    plot_series series[2];
    double *points;
} analysis;

/* The spectrum along velocity or along eta, at its best over the other. */
static wk_status add_spectrum(analysis *picture, const spectrum *panel, bool along_eta)
{
    const spectrum_scan *scan = panel->scan;
    scan_range range = along_eta ? scan->etas : scan->velocities;
    size_t samples = panel->axis.samples, velocities = scan->velocities.count;
    float *best = wk_alloc_zeroed(range.count, samples * sizeof *best), peak = 0;
    if (!best)
        return WK_ERROR_MEMORY;
    for (size_t k = 0; k < velocities * MAX(scan->etas.count, 1); k++) {
        float *column = best + (along_eta ? k / velocities : k % velocities) * samples;
        for (size_t i = 0; i < samples; i++) {
            column[i] = fmaxf(column[i], panel->values[k * samples + i]);
            peak = fmaxf(peak, column[i]);
        }
    }
    bool is_ab = scan->options.coherence == WK_COHERENCE_AB;
    picture->panels[picture->count++] = (plot_panel){
        .title = along_eta ? "Eta spectrum" : "Velocity spectrum",
        .x = {.label = along_eta ? "Eta" : "RMS velocity (m/s)"},
        .y = {.label = "Time (s)",
              .from = picture->panels[0].y.from,
              .to = picture->panels[0].y.to},
        .image = {best, range.count, samples, samples, 1, range.first, range.step, panel->axis.t0,
                  panel->axis.dt, .high = peak, .colours = PLOT_INFERNO,
                  .bar_label = is_ab ? "AB semblance" : "Semblance", .smooth = true},
        .width = along_eta ? 1 : 1.6};
    return WK_OK;
}

static wk_status add_gather(analysis *picture, const wk_gather *gather, const wk_gather *raw)
{
    plot_panel *panel = &picture->panels[picture->count];
    WK_TRY(amplitude_panel(gather, "Offset (m)", raw, panel));
    panel->title = gather == raw ? "Gather" : "After moveout correction";
    picture->count++;
    return WK_OK;
}

static wk_status overlay_picks(analysis *picture, wk_time_axis axis, const float *velocities,
                               const wk_velocity_function *picks)
{
    size_t marks = picks ? picks->count : 0, count = axis.samples + marks;
    double *x = picture->points = wk_alloc(2 * count, sizeof *x);
    if (!x)
        return WK_ERROR_MEMORY;
    double *y = x + count;
    for (size_t i = 0; i < count; i++) {
        x[i] = i < marks ? picks->picks[i].velocity : velocities[i - marks];
        y[i] = i < marks ? picks->picks[i].time : axis.t0 + axis.dt * (double)(i - marks);
    }
    picture->series[0] =
        (plot_series){x + marks, y + marks, axis.samples, PLOT_DASHES, .colour = PICK_COLOUR};
    picture->series[1] = (plot_series){x, y, marks, PLOT_MARKERS, .colour = PICK_COLOUR};
    picture->panels[1].series = picture->series;
    picture->panels[1].series_count = 2;
    return WK_OK;
}

static wk_status add_correction(analysis *picture, const pipeline_batch *batch,
                                const velocity_field *field, float stretch_mute)
{
    wk_gather flat = batch->gathers[0];
    float *velocities = wk_alloc(1 + flat.traces, flat.axis.samples * sizeof *velocities);
    if (!velocities)
        return WK_ERROR_MEMORY;
    float *corrected = velocities + flat.axis.samples;
    wk_stack_options options = wk_stack_defaults();
    options.stretch_mute = stretch_mute;
    flat.data = corrected;
    wk_status status = velocity_field_at(field, batch->cmps->location, flat.axis, velocities);
    if (status == WK_OK)
        status = wk_nmo_f32(batch->gathers, velocities, &options, corrected, 1);
    if (status == WK_OK)
        status = add_gather(picture, &flat, batch->gathers);
    if (status == WK_OK)
        status = overlay_picks(picture, flat.axis, velocities,
                               velocity_field_picks_at(field, batch->cmps->location));
    wk_free(velocities);
    return status;
}

static wk_status add_panels(analysis *picture, const pipeline_batch *batch, const spectrum *panel,
                            const velocity_field *field)
{
    WK_TRY(add_gather(picture, batch->gathers, batch->gathers));
    WK_TRY(add_spectrum(picture, panel, false));
    if (panel->scan->etas.count > 1)
        WK_TRY(add_spectrum(picture, panel, true));
    return field ? add_correction(picture, batch, field, panel->scan->options.stretch_mute) : WK_OK;
}

wk_status draw_analysis(const pipeline_batch *batch, const spectrum *values,
                        const velocity_field *field, const char *source, const char *path)
{
    wk_location at = batch->cmps->location;
    char title[256];
    int length = snprintf(title, sizeof title, "%.160s, ", file_name_of(source));
    if (has_lines(at))
        snprintf(title + length, sizeof title - length, "inline %d, crossline %d", at.inline_number,
                 at.crossline_number);
    else
        snprintf(title + length, sizeof title - length, "cdp %d", at.cdp);
    analysis picture = {0};
    wk_status status = add_panels(&picture, batch, values, field);
    plot_figure figure = {title, picture.panels, picture.count,
                          .width = 260 + 440 * (int)picture.count, .height = 900};
    if (status == WK_OK)
        status = plot_write_png(&figure, path);
    for (size_t i = 0; i < picture.count; i++)
        trace_panel_free(&picture.panels[i]);
    wk_free(picture.points);
    return status;
}
