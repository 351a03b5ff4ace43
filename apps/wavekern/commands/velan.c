#include <limits.h>
#include <math.h>
#include <sys/param.h>

#include "seismic/spectra.h"

enum { DEFAULT_VMIN = 1200, DEFAULT_VMAX = 6000, DEFAULT_DV = 40, UNSET = INT_MIN };

static const char *output, *velocity, *coherence = "semblance", *vmin, *dv, *vmax;
static double stretch_mute = 1.5, power = 1;
static double eta_min = 0, eta_step = 0.02;
static int picks_itself, nv = UNSET, eta_count, step = 5, window, min_fold = 3;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     ".npy, .su, .sgy or .png (default: SU on standard output)", "OUT"},
    {"vmin", 0, POPT_ARG_STRING, &vmin, 0,
     "the lowest velocity, as 1500 or 1.5km/s (default: 1200)", "V"},
    {"dv", 0, POPT_ARG_STRING, &dv, 0, "the step between velocities (default: 40)", "V"},
    {"nv", 0, POPT_ARG_INT, &nv, 0, "how many velocities (default: up to --vmax)", "N"},
    {"vmax", 0, POPT_ARG_STRING, &vmax, 0, "the highest velocity (default: 6000)", "V"},
    {"step", 0, POPT_ARG_INT | SHOWN, &step, 0, "input samples to each output sample", "N"},
    {"window", 0, POPT_ARG_INT, &window, 0, "samples in the window (default: 2 steps + 1)", "N"},
    {"stretch-mute", 0, POPT_ARG_DOUBLE | SHOWN, &stretch_mute, 0,
     "leave out what is stretched by more than this", "RATIO"},
    {"min-fold", 0, POPT_ARG_INT | SHOWN, &min_fold, 0, "leave out times with fewer live traces",
     "N"},
    {"power", 0, POPT_ARG_DOUBLE | SHOWN, &power, 0, "raise the coherence to this power", "P"},
    {"coherence", 0, POPT_ARG_STRING, &coherence, 0,
     "semblance (the default), or ab for events that change polarity", "KIND"},
    {"neta", 0, POPT_ARG_INT, &eta_count, 0, "scan this many values of eta too", "N"},
    {"eta-min", 0, POPT_ARG_DOUBLE | SHOWN, &eta_min, 0, "the lowest eta", "ETA"},
    {"deta", 0, POPT_ARG_DOUBLE | SHOWN, &eta_step, 0, "the step between etas", "ETA"},
    {"velocity", 0, POPT_ARG_STRING, &velocity, 0, "picks to draw, and to correct the gather with",
     "PICKS"},
    {"pick", 0, POPT_ARG_NONE, &picks_itself, 0, "likewise, with automatic picks", NULL},
    SEISMIC_INPUT_OPTIONS,
    POPT_TABLEEND};

static scan_range read_velocities(void)
{
    double first = option_quantity("--vmin", vmin, WK_QUANTITY_VELOCITY, DEFAULT_VMIN, 1e-3, 1e9);
    double by = option_quantity("--dv", dv, WK_QUANTITY_VELOCITY, DEFAULT_DV, 1e-3, 1e9);
    if (nv != UNSET && vmax)
        cli_usage_error("give --nv or --vmax, not both");
    if (nv != UNSET)
        return (scan_range){first, by, option_count("--nv", nv, 1, MAX_SCAN_VALUES)};
    double last = option_quantity("--vmax", vmax, WK_QUANTITY_VELOCITY,
                                  fmax(DEFAULT_VMAX, 2 * first), first, 1e9);
    double count = 1 + floor((last - first) / by + 1e-9);
    if (count > MAX_SCAN_VALUES)
        cli_usage_error("--vmin %g to --vmax %g by --dv %g makes %g velocities; the limit is %d",
                        first, last, by, count, MAX_SCAN_VALUES);
    return (scan_range){first, by, (size_t)count};
}

static scan_range read_etas(size_t velocities)
{
    scan_range etas = {option_number("--eta-min", eta_min, -0.2, 1),
                       option_number("--deta", eta_step, 1e-6, 1),
                       option_count("--neta", eta_count, 0, MAX_SCAN_VALUES)};
    if (eta_count == 0 && eta_min != 0)
        cli_usage_error("--eta-min needs --neta");
    if (velocities * etas.count > MAX_SCAN_VALUES)
        cli_usage_error("--neta %d for each of %zu velocities passes the limit of %d trials",
                        eta_count, velocities, MAX_SCAN_VALUES);
    if ((float)(eta_min + eta_step * (eta_count - 1)) > 1)
        cli_usage_error("--neta %d by --deta %g takes eta past its limit of 1", eta_count,
                        eta_step);
    return etas;
}

static spectrum_scan read_scan(void)
{
    static const char *const kinds[] = {
        [WK_COHERENCE_SEMBLANCE] = "semblance", [WK_COHERENCE_AB] = "ab", NULL};
    spectrum_scan scan = {.velocities = read_velocities(), .options = wk_semblance_defaults()};
    scan.etas = read_etas(scan.velocities.count);
    scan.options.step = option_count("--step", step, 1, WK_SEISMIC_MAX_SAMPLES);
    scan.options.window =
        option_count("--window", window, 0,
                     (int)MIN(WK_SEMBLANCE_MAX_STEPS * scan.options.step, WK_SEISMIC_MAX_SAMPLES));
    scan.options.min_fold = option_count("--min-fold", min_fold, 1, 1000000);
    scan.options.stretch_mute = option_stretch_mute(stretch_mute);
    scan.options.power = (float)option_number("--power", power, 1e-3, 100);
    scan.options.coherence = cli_choose("--coherence", coherence, kinds);
    return scan;
}

/* A scan that is left at its defaults moves, if it must, to show the picks. */
static void cover_picks(const velocity_field *field, scan_range *scan)
{
    double low = INFINITY, high = 0;
    for (const wk_pick *pick = field->picks; pick < field->picks + field->pick_count; pick++) {
        low = fmin(low, pick->velocity);
        high = fmax(high, pick->velocity);
    }
    bool is_default = !vmin && !dv && nv == UNSET && !vmax;
    if (is_default && (low < DEFAULT_VMIN || high > DEFAULT_VMAX)) {
        scan->first = 0.7 * low;
        scan->step = (1.3 * high - scan->first) / (double)(scan->count - 1);
    }
}

static wk_status analyse(seismic_input *input, spectrum_scan *scan)
{
    WK_TRY(seismic_input_open(input, output));
    if (!has_extension(output, ".png"))
        return write_spectra(input, scan, output);
    velocity_field field = {0};
    bool has_picks = velocity || picks_itself;
    wk_status status =
        has_picks ? velocity_field_read("--velocity", velocity, input, output, &field) : WK_OK;
    if (has_picks && status == WK_OK)
        cover_picks(&field, &scan->velocities);
    if (status == WK_OK)
        status = draw_spectrum(input, scan, has_picks ? &field : NULL, output);
    velocity_field_free(&field);
    return status;
}

static int run(int argc, const char **argv)
{
    seismic_input input = seismic_input_from_arguments(argc, argv, options);
    spectrum_scan scan = read_scan();
    output = seismic_section_path(output);
    if ((velocity || picks_itself) && !has_extension(output, ".png"))
        cli_usage_error("--velocity and --pick draw on a picture, so the output must be .png");
    return seismic_input_finish(&input, analyse(&input, &scan));
}

const cli_command velan_command = {
    .name = "velan",
    .summary = "Velocity spectra of seismic gathers",
    .operands = "IN -o OUT",
    .details = "IN is SEG-Y or SU, in any trace order. A .npy output is float32 [gather, velocity, "
               "time],\n"
               "or [gather, eta, velocity, time]. SU and SEG-Y traces carry their velocity as the "
               "offset.\n"
               "A picture shows one gather: the one that --cdp names, or else the fullest.",
    .example = "wavekern velan line.sgy --vmin 1400 --dv 25 --nv 120 -o spectra.npy\n"
               "wavekern velan line.sgy --cdp 100 --velocity picks.csv -o cdp100.png",
    .shares_work = true,
    .run = run,
};
