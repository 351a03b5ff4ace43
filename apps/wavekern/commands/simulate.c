#include "seismic/simulation.h"

static int run(int argc, const char **argv)
{
    return seismic_simulate(argc, argv);
}

const cli_command simulate_command = {
    .name = "simulate",
    .summary = "Make a synthetic seismic line or radio observation with known answers",
    .operands = "-o OUT",
    .details =
        "The layers model has twelve reflectors whose times and velocities vary gently along the\n"
        "line. The structure model has two dipping planes and a dome in a medium of 2000 m/s, "
        "with\n"
        "exact traveltimes. Cdps lie half the receiver spacing apart.",
    .example = "wavekern simulate -o line.sgy --truth velocities.csv",
    .run = run,
};
