#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "common/cli.h"
#include "common/json.h"
#include "radio/image_request.h"
#include "radio/sky_text.h"

/* A longer list of planes is left to --json. */
enum { MOST_PRINTED_PLANES = 8 };

static const char *const STOPS[] = {[WK_CLEAN_NOT_RUN] = "not run",
                                    [WK_CLEAN_ITERATIONS] = "iteration limit",
                                    [WK_CLEAN_THRESHOLD] = "threshold",
                                    [WK_CLEAN_AUTO_THRESHOLD] = "automatic threshold",
                                    [WK_CLEAN_CONVERGED] = "limit of the accuracy"};

static size_t plane_count(const wk_sky_grid *grid)
{
    return grid->stokes.count * grid->band_count;
}

static char stokes_letter(const wk_sky_grid *grid, size_t plane)
{
    return "IQUV"[grid->stokes.first + plane / grid->band_count];
}

static void warn(const image_request *request, const wk_visfile *file,
                 const wk_image_result *result)
{
    const wk_sky_grid *grid = &result->grid;
    const wk_vis_contents *contents = wk_visfile_contents(file);
    size_t fields = 0, empty = 0;
    for (size_t f = 0; f < contents->field_count; f++)
        fields += contents->fields[f].rows > 0;
    if (fields > 1 && !request->selection.field)
        cli_note("this is the first of %zu fields; --field chooses another, and 'wavekern info' "
                 "lists them",
                 fields);
    if (grid->cell_x > fmax(result->largest_cell, request->options.taper / 2))
        cli_note("a cell of %s undersamples the beam: each pixel is right, but a source can fall "
                 "between them; use --cell %s",
                 angle_text(grid->cell_x).text, angle_text(result->suggested_cell).text);
    for (size_t plane = 0; plane < plane_count(grid); plane++)
        empty += result->planes[plane].weight_sum == 0;
    if (empty)
        cli_note("%zu of the %zu planes have no usable data, and are blank", empty,
                 plane_count(grid));
}

static json_t *plane_json(const wk_image_result *result, size_t plane)
{
    const wk_sky_grid *grid = &result->grid;
    const wk_plane_report *report = &result->planes[plane];
    const wk_beam *beam = &result->beams[plane];
    json_t *object =
        json_pack("{ss# sf sf s{sf sf sf}}", "stokes", &(char){stokes_letter(grid, plane)}, 1,
                  "frequency_hz", grid->bands[plane % grid->band_count].frequency, "sum_weights",
                  report->weight_sum, "beam", "major_arcsec", beam->major / WK_ARCSEC,
                  "minor_arcsec", beam->minor / WK_ARCSEC, "angle_deg", beam->angle / WK_DEGREE);
    if (result->model)
        json_object_set_new(
            object, "clean",
            json_pack("{sI sI ss sf sf sf}", "iterations", (json_int_t)report->iterations,
                      "major_cycles", (json_int_t)report->major_cycles, "stop", STOPS[report->stop],
                      "model_flux", report->model_flux, "residual_peak", report->residual_peak,
                      "residual_noise", report->residual_noise));
    return object;
}

static wk_status write_json(const wk_visfile *file, const wk_image_result *result)
{
    const wk_sky_grid *grid = &result->grid;
    const wk_vis_counts *counts = &result->counts;
    json_t *planes = json_array();
    for (size_t plane = 0; plane < plane_count(grid); plane++)
        json_array_append_new(planes, plane_json(result, plane));
    json_t *report = json_pack(
        "{sI so s{sI sI sI sI sI} sI sI sf sf sI so}", "field",
        (json_int_t)wk_visfile_selected_field(file), "column",
        json_text(wk_visfile_selected_column(file)), "visibilities", "used",
        (json_int_t)counts->used, "flagged", (json_int_t)counts->flagged, "not_finite",
        (json_int_t)counts->not_finite, "autocorrelations", (json_int_t)counts->autocorrelations,
        "outside_uv_range", (json_int_t)counts->outside_uv_range, "width", (json_int_t)grid->width,
        "height", (json_int_t)grid->height, "cell_arcsec", grid->cell_x / WK_ARCSEC,
        "suggested_cell_arcsec", result->suggested_cell / WK_ARCSEC, "batches",
        (json_int_t)result->batches, "planes", planes);
    return json_write_report(report, "-");
}

static void print_plane(const wk_image_result *result, size_t plane)
{
    const wk_sky_grid *grid = &result->grid;
    const wk_plane_report *report = &result->planes[plane];
    const wk_beam *beam = &result->beams[plane];
    printf("Stokes %c      %.9g MHz, ", stokes_letter(grid, plane),
           grid->bands[plane % grid->band_count].frequency / 1e6);
    if (report->weight_sum == 0) {
        puts("no data");
        return;
    }
    printf("beam %s x %s at %.1f degrees\n", angle_text(beam->major).text,
           angle_text(beam->minor).text, beam->angle / WK_DEGREE);
    if (!result->model)
        return;
    printf("  CLEAN       %zu iteration%s in %zu major cycle%s, to the %s\n", report->iterations,
           report->iterations == 1 ? "" : "s", report->major_cycles,
           report->major_cycles == 1 ? "" : "s", STOPS[report->stop]);
    printf("  model       %.5g Jy\n", report->model_flux);
    printf("  residual    peak %.3g Jy/beam, noise %.3g Jy/beam\n", report->residual_peak,
           report->residual_noise);
}

static void print_text(const image_request *request, const wk_visfile *file,
                       const wk_image_result *result)
{
    const wk_sky_grid *grid = &result->grid;
    const wk_vis_counts *counts = &result->counts;
    printf("field %-7zu %s at %s\n", wk_visfile_selected_field(file),
           name_text(grid->pointing.object).text, position_text(&grid->pointing).text);
    if (wk_visfile_contents(file)->format == WK_VIS_MS)
        printf("column        %s\n", name_text(wk_visfile_selected_column(file)).text);
    printf("visibilities  %" PRIu64 " used, %" PRIu64 " flagged, %" PRIu64 " not finite",
           counts->used, counts->flagged, counts->not_finite);
    if (counts->autocorrelations)
        printf(", %" PRIu64 " autocorrelations", counts->autocorrelations);
    if (counts->outside_uv_range)
        printf(", %" PRIu64 " outside the uv range", counts->outside_uv_range);
    if (result->batches > 1)
        printf("; read in %zu batches", result->batches);
    printf("\nimage         %zu x %zu pixels of %s\n", grid->width, grid->height,
           angle_text(grid->cell_x).text);
    for (size_t plane = 0; plane < plane_count(grid) && plane < MOST_PRINTED_PLANES; plane++)
        print_plane(result, plane);
    if (plane_count(grid) > MOST_PRINTED_PLANES)
        printf("and %zu more planes, which --json lists\n",
               plane_count(grid) - MOST_PRINTED_PLANES);
    printf("wrote         %s-{dirty,psf%s}.fits", request->name,
           result->model ? ",model,residual,restored" : "");
    if (request->preview)
        printf(" and %s.png", request->name);
    putchar('\n');
}

wk_status image_report(const image_request *request, const wk_visfile *file,
                       const wk_image_result *result)
{
    warn(request, file, result);
    if (request->json)
        return write_json(file, result);
    print_text(request, file, result);
    return WK_OK;
}
