#include "radio.h"
#include "seismic/summary.h"

static int json;

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, &json, 0, "write JSON", NULL},
    SEISMIC_FILE_OPTIONS,
    CLI_RUN_OPTIONS,
    POPT_TABLEEND};

static int run(int argc, const char **argv)
{
    const char *path = cli_parse(argc, argv, options, 1, 1)[0];
    return radio_recognises(path) ? radio_info(path, json) : seismic_info(path, json);
}

const cli_command info_command = {
    .name = "info",
    .summary = "Describe a seismic or radio file",
    .operands = "FILE",
    .details = "FILE is SEG-Y, SU, UVFITS or a Measurement Set, and is recognised by its content.",
    .example = "wavekern info line.sgy\nwavekern info - --json <line.su\nwavekern info obs.ms",
    .run = run,
};
