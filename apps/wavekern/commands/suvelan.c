#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "seismic/spectra.h"

enum { NV, FV, DV, ANIS1, ANIS2, SMUTE, DTRATIO, NSMOOTH, PWR, VERBOSE, PARAMETERS };

static struct {
    const char *name;
    double value, low, high;
    bool whole;
} parameters[PARAMETERS] = {
    [NV] = {"nv", 50, 1, MAX_SCAN_VALUES, true},
    [FV] = {"fv", 1500, 1e-3, 1e9, false},
    [DV] = {"dv", 50, -1e9, 1e9, false},
    [ANIS1] = {"anis1", 0, -1e9, 1e9, false},
    [ANIS2] = {"anis2", 0, -1e9, 1e9, false},
    [SMUTE] = {"smute", 1.5, 1.0001, 1e6, false},
    [DTRATIO] = {"dtratio", 5, 1, WK_SEISMIC_MAX_SAMPLES, true},
    [NSMOOTH] = {"nsmooth", 0, 1, WK_SEISMIC_MAX_SAMPLES, true},
    [PWR] = {"pwr", 1, 1e-3, 100, false},
    [VERBOSE] = {"verbose", 0, 0, 9, true},
};

static const char *output;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "a file, in place of standard output", "OUT"},
    SEISMIC_FILE_OPTIONS,
    CLI_RUN_OPTIONS,
    POPT_TABLEEND};

static void set_parameter(const char *word)
{
    size_t length = strcspn(word, "=");
    for (int i = 0; i < PARAMETERS && word[length]; i++) {
        const char *name = parameters[i].name, *text = word + length + 1;
        if (strlen(name) != length || strncmp(word, name, length) != 0)
            continue;
        char *end;
        double value = strtod(text, &end);
        if (end == text || *end || (parameters[i].whole && value != floor(value)))
            cli_usage_error("%s is not a %snumber", word, parameters[i].whole ? "whole " : "");
        parameters[i].value = option_number(name, value, parameters[i].low, parameters[i].high);
        return;
    }
    cli_usage_error("suvelan has no parameter '%s'", word);
}

static void read_parameter_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        exit(cli_fail("cannot read %s: %s", path, strerror(errno)));
    for (char word[256]; fscanf(file, "%255s", word) == 1;) {
        if (*word != '#')
            set_parameter(word);
        else if (fscanf(file, "%*[^\n]") == EOF)
            break;
    }
    if (ferror(file))
        exit(cli_fail("cannot read %s: %s", path, strerror(errno)));
    fclose(file);
}

/* As in Seismic Unix, the command line overrides a parameter file. Returns the input's name. */
static const char *read_operands(const char **operands)
{
    const char *path = NULL;
    for (const char **word = operands; *word; word++)
        if (strncmp(*word, "par=", 4) == 0)
            read_parameter_file(*word + 4);
    for (const char **word = operands; *word; word++) {
        if (!path && !strchr(*word, '='))
            path = *word;
        else if (strncmp(*word, "par=", 4) != 0)
            set_parameter(*word);
    }
    return path;
}

static spectrum_scan read_scan(void)
{
    spectrum_scan scan = {
        .velocities = {parameters[FV].value, parameters[DV].value, (size_t)parameters[NV].value},
        .options = wk_semblance_defaults(),
        .as_seismic_unix = true};
    scan.options.anis1 = (float)parameters[ANIS1].value;
    scan.options.anis2 = (float)parameters[ANIS2].value;
    scan.options.stretch_mute = (float)parameters[SMUTE].value;
    scan.options.step = (size_t)parameters[DTRATIO].value;
    scan.options.window = (size_t)parameters[NSMOOTH].value;
    scan.options.power = (float)parameters[PWR].value;
    scan.options.window_kind = WK_WINDOW_SEISMIC_UNIX;
    scan.options.min_fold = 1;
    return scan;
}

static int run(int argc, const char **argv)
{
    const char *path = read_operands(cli_parse(argc, argv, options, 0, argc));
    seismic_input input = seismic_input_from_options(path);
    spectrum_scan scan = read_scan();
    output = seismic_output_path(output);
    /* Seismic Unix knows neither line numbers nor units: velocities are in the file's own. */
    if (!input.options.geometry)
        input.options.geometry = WK_GEOMETRY_2D;
    if (!input.options.unit)
        input.options.unit = WK_UNIT_METRES;
    wk_status status = seismic_input_open(&input, output);
    return seismic_input_finish(&input,
                                status == WK_OK ? write_spectra(&input, &scan, output) : status);
}

const cli_command suvelan_command = {
    .name = "suvelan",
    .summary = "Velocity spectra with Seismic Unix's parameters and numbers",
    .operands = "[NAME=VALUE...] <IN >OUT",
    .details = "Parameters, with their defaults:\n"
               "  nv=50 fv=1500 dv=50     the number of velocities, the first, and the step\n"
               "  anis1=0 anis2=0         the quartic term, anis1 x^4 / (1 + anis2 x^2)\n"
               "  smute=1.5               the stretch above which samples are muted\n"
               "  dtratio=5               input samples to each output sample\n"
               "  nsmooth=2*dtratio+1     samples in the window\n"
               "  pwr=1                   the power to which semblance is raised\n"
               "  par=FILE                more of these, from a file\n"
               "The output is native-endian SU, with nv traces for each run of equal cdp.",
    .example = "wavekern suvelan nv=100 fv=1500 dv=50 <gathers.su >spectra.su",
    .run = run,
};
