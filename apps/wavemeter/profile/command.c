/* wavemeter profile: what a hot symbol is, and which lines cause it. */
#include <limits.h>

#include "common/cli.h"
#include "profile.h"
#include "shared/destinations.h"

enum { MAX_HERTZ = 10000 };

static const char *text_path, *json_path, *folded_path, *speedscope_path, *method = "auto";
static int hertz = 1000;

static const struct poptOption options[] = {
    {"hertz", 0, POPT_ARG_INT, &hertz, 0,
     "samples a second for each running thread (default: 1000)", "N"},
    {"method", 0, POPT_ARG_STRING, &method, 0,
     "perf, ptrace or auto (the default: perf where it is allowed)", "METHOD"},
    {"folded", 0, POPT_ARG_STRING, &folded_path, 0, "write folded stacks, root first", "FILE"},
    {"speedscope", 0, POPT_ARG_STRING, &speedscope_path, 0, "write the stacks for speedscope",
     "FILE"},
    {"json", 0, POPT_ARG_STRING, &json_path, 0, "also write the report as JSON", "FILE"},
    {"output", 'o', POPT_ARG_STRING, &text_path, 0, "write the text here, not to standard error",
     "FILE"},
    POPT_TABLEEND};

static int profile(const char *const *command, sampling_method chosen)
{
#ifdef __x86_64__
    const char *const paths[] = {text_path, json_path, folded_path, speedscope_path};
    check_destinations(paths, sizeof paths / sizeof *paths, command);
    wk_output *text = report_open(text_path), *json = report_open(json_path);
    wk_output *folded = report_open(folded_path), *speedscope = report_open(speedscope_path);
    json_t *stacks = NULL,
           *report = profile_program(command, chosen, hertz, folded || speedscope ? &stacks : NULL);
    if (!report)
        return CLI_FAILED;
    const int status = (int)member_number(report, "exit_status");
    bool was_written = report_write(json, NULL, report_print_json, report);
    was_written &= report_write(folded, NULL, print_folded, stacks);
    was_written &= report_write(speedscope, NULL, print_speedscope, stacks);
    was_written &= report_write(text, stderr, print_profile, report);
    json_decref(report);
    json_decref(stacks);
    return status || was_written ? status : CLI_FAILED;
#else
    (void)chosen;
    return cli_fail("cannot sample %s: this instrument works on x86-64 only", command[0]);
#endif
}

static int run(int argc, const char **argv)
{
    static const char *const methods[] = {
        [METHOD_AUTO] = "auto", [METHOD_PERF] = "perf", [METHOD_PTRACE] = "ptrace", NULL};
    const char **command = cli_parse(argc, argv, options, 1, INT_MAX);
    if (hertz < 1 || hertz > MAX_HERTZ)
        cli_usage_error("--hertz is %d; it must be from 1 to %d", hertz, MAX_HERTZ);
    return profile(command, cli_choose("--method", method, methods));
}

const cli_command profile_command = {
    .name = "profile",
    .summary = "Name a program's hot symbols, and the lines of yours that call them.",
    .operands = "-- COMMAND...",
    .details =
        "It samples all threads and child processes, and finds callers even through stripped code\n"
        "and hand-written assembly. Build your own code with -g to see its lines. It exits with "
        "the\n"
        "program's own status.",
    .example = "wavemeter profile --folded filter.folded -- ./filter input.dat",
    .runs_program = true,
    .run = run,
};
