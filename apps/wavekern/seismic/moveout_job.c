#include "seismic/moveout_job.h"

static double stretch_mute = 1.5;
static int taper = 25, keep_amplitudes;

const struct poptOption moveout_options[] = {
    {"stretch-mute", 0, POPT_ARG_DOUBLE | SHOWN, &stretch_mute, 0,
     "mute what is stretched by more than this", "RATIO"},
    {"mute-taper", 0, POPT_ARG_INT | SHOWN, &taper, 0, "samples in the ramp below that mute", "N"},
    {"no-stretch-scale", 0, POPT_ARG_NONE, &keep_amplitudes, 0,
     "do not divide amplitudes by the stretch", NULL},
    POPT_TABLEEND};

moveout_job moveout_job_from_arguments(int argc, const char **argv,
                                       const struct poptOption *options)
{
    moveout_job job = {seismic_input_from_arguments(argc, argv, options),
                       .options = wk_stack_defaults()};
    job.options.stretch_mute = option_stretch_mute(stretch_mute);
    job.options.mute_taper = option_count("--mute-taper", taper, 0, WK_SEISMIC_MAX_SAMPLES);
    job.options.scale_by_stretch = !keep_amplitudes;
    return job;
}

int moveout_job_finish(moveout_job *job, wk_status status)
{
    velocity_field_free(&job->field);
    return seismic_input_finish(&job->input, status);
}
