#include "seismic/moveout_options.h"

static double stretch_mute = 1.5;
static int taper = 25, keep_amplitudes;

const struct poptOption moveout_options[] = {
    {"stretch-mute", 0, POPT_ARG_DOUBLE | POPT_ARGFLAG_SHOW_DEFAULT, &stretch_mute, 0,
     "mute what is stretched by more than this", "RATIO"},
    {"mute-taper", 0, POPT_ARG_INT | POPT_ARGFLAG_SHOW_DEFAULT, &taper, 0,
     "samples in the ramp below that mute", "N"},
    {"no-stretch-scale", 0, POPT_ARG_NONE, &keep_amplitudes, 0,
     "do not divide amplitudes by the stretch", NULL},
    POPT_TABLEEND};

wk_stack_options stack_options_from_command_line(void)
{
    wk_stack_options options = wk_stack_defaults();
    options.stretch_mute = (float)option_number("--stretch-mute", stretch_mute, 1.001, 1e6);
    options.mute_taper = option_count("--mute-taper", taper, 0, WK_SEISMIC_MAX_SAMPLES);
    options.scale_by_stretch = !keep_amplitudes;
    return options;
}
