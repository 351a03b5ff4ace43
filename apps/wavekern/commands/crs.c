#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wavekern/output.h>

#include "seismic/crs_line.h"

static const char *output, *velocity, *v0, *aperture, *cdp_spacing, *min_radius;
static double max_angle = 60, stretch_mute = 1.5;
static int window = 11, stack_only;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     ".sgy, .su, .npy or .png (default: the stack alone, as SU on standard output)", "OUT"},
    {"stack-only", 0, POPT_ARG_NONE, &stack_only, 0, "write no coherence or attributes", NULL},
    {"velocity", 0, POPT_ARG_STRING, &velocity, 0, VELOCITY_HELP " (default: pick them)", "PICKS"},
    {"v0", 0, POPT_ARG_STRING, &v0, 0, "the velocity near the surface (default: the slowest pick)",
     "V"},
    {"aperture", 0, POPT_ARG_STRING, &aperture, 0, "how far to each side (default: 12 cdps)",
     "METRES"},
    {"cdp-spacing", 0, POPT_ARG_STRING, &cdp_spacing, 0, "(default: from the coordinates)",
     "METRES"},
    {"max-angle", 0, POPT_ARG_DOUBLE | SHOWN, &max_angle, 0, "the steepest emergence to search",
     "DEGREES"},
    {"min-radius", 0, POPT_ARG_STRING, &min_radius, 0,
     "the tightest normal wave to search (default: 500)", "METRES"},
    {"window", 0, POPT_ARG_INT | SHOWN, &window, 0, "samples in the coherence window, odd", "N"},
    {"stretch-mute", 0, POPT_ARG_DOUBLE | SHOWN, &stretch_mute, 0,
     "leave out offsets that NMO would stretch by more", "RATIO"},
    SEISMIC_INPUT_OPTIONS,
    POPT_TABLEEND};

static crs_request read_request(void)
{
    crs_request request = {wk_crs_defaults(),
                           .cdp_spacing = option_quantity("--cdp-spacing", cdp_spacing,
                                                          WK_QUANTITY_DISTANCE, 0, 0.01, 1e5)};
    request.options.surface_velocity = option_velocity("--v0", v0);
    request.options.aperture =
        option_quantity("--aperture", aperture, WK_QUANTITY_DISTANCE, 0, 0.01, 1e6);
    request.options.max_angle = option_number("--max-angle", max_angle, 0, 89);
    request.options.max_curvature =
        1 / option_quantity("--min-radius", min_radius, WK_QUANTITY_DISTANCE, 500, 0.01, 1e12);
    request.options.window = option_count("--window", window, 1, WK_CRS_MAX_WINDOW);
    request.options.stretch_mute = option_stretch_mute(stretch_mute);
    if (window % 2 == 0)
        cli_usage_error("--window must be odd, so that it is centred on its sample");
    return request;
}

/* The attributes go beside the stack: line.sgy, line-angle.sgy, ... The caller frees `names`. */
static wk_status name_outputs(const seismic_input *input, crs_request *request, char **names)
{
    static const char *const suffixes[CRS_SECTIONS] = {"", "-coherence", "-angle", "-kn", "-knip"};
    const char *extension = strrchr(file_name_of(output), '.');
    request->paths[CRS_STACK] = output;
    for (int s = 1; extension && !stack_only && s < CRS_SECTIONS; s++) {
        char *name;
        if (asprintf(&name, "%.*s%s%s", (int)(extension - output), output, suffixes[s], extension) <
            0)
            return wk_fail(WK_ERROR_MEMORY, "out of memory");
        request->paths[s] = names[s] = name;
        WK_TRY(wk_output_check_distinct(input->path, name));
        if (velocity)
            WK_TRY(wk_output_check_distinct(velocity, name));
    }
    return WK_OK;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Depth and dip both raise a stacking velocity, so each location's slowest trusted pick is nearest
 * the surface's. This takes their median. */
static wk_status estimate_surface_velocity(const velocity_field *field, double *estimate)
{
    const velocity_line *last = &field->lines[field->line_count - 1];
    size_t count = (size_t)(last->functions - field->functions) + last->count;
    double *slowest = wk_alloc(count, sizeof *slowest);
    if (!slowest)
        return WK_ERROR_MEMORY;
    for (size_t f = 0; f < count; f++) {
        const wk_pick *picks = field->functions[f].picks, *end = picks + field->functions[f].count;
        double surest = 0;
        for (const wk_pick *pick = picks; pick < end; pick++)
            surest = fmax(surest, pick->confidence);
        slowest[f] = INFINITY;
        for (const wk_pick *pick = picks; pick < end; pick++)
            if (surest == 0 || pick->confidence >= 0.7 * surest)
                slowest[f] = fmin(slowest[f], pick->velocity);
    }
    qsort(slowest, count, sizeof *slowest, compare_doubles);
    *estimate = slowest[count / 2];
    wk_free(slowest);
    return WK_OK;
}

static wk_status stack(seismic_input *input, crs_request request, velocity_field *field,
                       char **names)
{
    WK_TRY(seismic_input_open(input, output));
    WK_TRY(name_outputs(input, &request, names));
    WK_TRY(velocity_field_read("--velocity", velocity, input, output, field));
    request.velocities = field;
    bool assumes = !request.options.surface_velocity;
    if (assumes)
        WK_TRY(estimate_surface_velocity(field, &request.options.surface_velocity));
    WK_TRY(write_crs_sections(input, &request));
    if (assumes && request.paths[CRS_ANGLE])
        cli_note("angles and curvatures assume %.0f m/s near the surface (see --v0)",
                 request.options.surface_velocity);
    return WK_OK;
}

static int run(int argc, const char **argv)
{
    seismic_input input = seismic_input_from_arguments(argc, argv, options);
    crs_request request = read_request();
    output = seismic_section_path(output);
    if (input.selection.reach)
        cli_usage_error("crs joins neighbouring gathers itself; use --aperture, not --supergather");
    velocity_field field = {0};
    char *names[CRS_SECTIONS] = {0};
    wk_status status = stack(&input, request, &field, names);
    velocity_field_free(&field);
    for (int s = 0; s < CRS_SECTIONS; s++)
        free(names[s]);
    return seismic_input_finish(&input, status);
}

const cli_command crs_command = {
    .name = "crs",
    .summary = "The common-reflection-surface stack of a seismic line",
    .operands = "IN -o OUT",
    .details =
        "IN is SEG-Y or SU, in any trace order; each inline of a 3-D survey is a line of its own.\n"
        "Beside NAME.EXT go NAME-coherence.EXT, NAME-angle.EXT (of emergence, in degrees, "
        "positive\n"
        "where time grows with cdp), and the curvatures NAME-kn.EXT and NAME-knip.EXT, in 1/m.\n"
        "A .npy output is float32 [cdp, time].",
    .example = "wavekern crs line.sgy -o crs.png\n"
               "wavekern crs line.sgy --velocity picks.csv --v0 1500 --aperture 200 -o crs.sgy",
    .shares_work = true,
    .run = run,
};
