#include <math.h>
#include <string.h>

#include "seismic/picking.h"

static const char *output = "-", *guide, *vmin, *vmax, *max_interval;
static double stretch_mute, guide_width = 20;
static int smoothing = 4;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     ".csv, or .par for sunmo (default: CSV on standard output)", "PICKS"},
    {"vmin", 0, POPT_ARG_STRING, &vmin, 0, "the lowest velocity (default: from the data)", "V"},
    {"vmax", 0, POPT_ARG_STRING, &vmax, 0, "the highest velocity (default: from the data)", "V"},
    {"max-interval", 0, POPT_ARG_STRING, &max_interval, 0,
     "the highest interval velocity (default: 6800 m/s)", "V"},
    {"guide", 0, POPT_ARG_STRING, &guide, 0, "picks, or one velocity, to stay near", "PICKS"},
    {"guide-width", 0, POPT_ARG_DOUBLE | SHOWN, &guide_width, 0, "how near", "PERCENT"},
    {"smooth", 0, POPT_ARG_INT | SHOWN, &smoothing, 0,
     "picked gathers on each side that steady a pick", "N"},
    {"stretch-mute", 0, POPT_ARG_DOUBLE, &stretch_mute, 0,
     "leave out what is stretched by more than this (default: 1.6 or 5, whichever fits)", "RATIO"},
    SEISMIC_INPUT_OPTIONS,
    POPT_TABLEEND};

static wk_pick_options read_options(void)
{
    wk_pick_options chosen = wk_pick_defaults();
    chosen.min_velocity = option_velocity("--vmin", vmin);
    chosen.max_velocity = option_quantity("--vmax", vmax, WK_QUANTITY_VELOCITY, 0,
                                          fmax(1.01 * chosen.min_velocity, 40), 1e5);
    chosen.max_interval_velocity =
        option_quantity("--max-interval", max_interval, WK_QUANTITY_VELOCITY, 0, 20, 1e9);
    chosen.stretch_mute = stretch_mute ? option_stretch_mute(stretch_mute) : 0;
    chosen.guide_width = option_number("--guide-width", guide_width, 1, 90) / 100;
    chosen.smoothing = option_count("--smooth", smoothing, 0, WK_PICK_MAX_SMOOTHING);
    return chosen;
}

static wk_status pick(seismic_input *input, wk_pick_options chosen, velocity_field *field,
                      wk_pick_table *table)
{
    WK_TRY(seismic_input_open(input, output));
    if (guide)
        WK_TRY(velocity_field_read("--guide", guide, input, output, field));
    pick_request request = {chosen, guide ? field : NULL, .reports = true};
    WK_TRY(pick_line(input, &request, table));
    return team_is_leader() ? wk_picks_write(output, input->layout->unit, table) : WK_OK;
}

static int run(int argc, const char **argv)
{
    seismic_input input = seismic_input_from_arguments(argc, argv, options);
    if (has_extension(output, ".png") || (strchr(output, '.') && wk_container_of_path(output)))
        cli_usage_error("picks go to a .csv or .par file; 'wavekern velocity' makes a field or a "
                        "picture of them");
    velocity_field field = {0};
    wk_pick_table table = {0};
    wk_status status = pick(&input, read_options(), &field, &table);
    velocity_field_free(&field);
    wk_picks_free(&table);
    return seismic_input_finish(&input, status);
}

const cli_command pick_command = {
    .name = "pick",
    .summary = "Pick stacking velocities automatically",
    .operands = "IN -o PICKS.csv",
    .details =
        "IN is SEG-Y or SU, in any trace order. The columns are cdp, time in seconds, velocity "
        "and\n"
        "confidence from 0 to 1. Picks of confidence 0 are extrapolated, in time or from "
        "neighbours.\n"
        "A gather that shows no reflection gets no picks, and so takes its neighbours' velocities.",
    .example =
        "wavekern pick line.sgy -o picks.csv\n"
        "wavekern pick line.sgy --every 20 --supergather 5 --guide regional.csv -o picks.par",
    .shares_work = true,
    .run = run,
};
