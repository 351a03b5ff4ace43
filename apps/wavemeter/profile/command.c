/* wavemeter profile: what a hot symbol is, and which lines cause it. */
#include <limits.h>

#include "profile.h"

enum { MAX_HERTZ = 10000 };

static const char *folded_path, *speedscope_path, *method = "auto";
static int hertz = 1000, top = 20;

static const struct poptOption options[] = {
    {"hertz", 0, POPT_ARG_INT, &hertz, 0,
     "samples a second for each running thread (default: 1000)", "N"},
    {"method", 0, POPT_ARG_STRING, &method, 0,
     "auto (the default: perf where it is allowed), perf or ptrace", "METHOD"},
    {"top", 0, POPT_ARG_INT, &top, 0, "rows in the table (default: 20; 0: no table)", "N"},
    {"folded", 0, POPT_ARG_STRING, &folded_path, 0, "write folded stacks, root first", "FILE"},
    {"speedscope", 0, POPT_ARG_STRING, &speedscope_path, 0, "write the stacks for speedscope",
     "FILE"},
    REPORT_OPTIONS(program_report_options),
    POPT_TABLEEND};

#ifdef __x86_64__
static void print_text(FILE *to, json_t *report)
{
    print_profile(to, report, (size_t)top);
}

static int profile(const char *const *command, sampling_method chosen)
{
    report_check((const char *[]){folded_path, speedscope_path}, 2, command,
                 rank_from_environment());
    json_t *report, *stacks = NULL;
    const wk_status status = profile_program(command, chosen, hertz, &report,
                                             folded_path || speedscope_path ? &stacks : NULL);
    if (status != WK_OK)
        return cli_finish(status);
    report_write(folded_path, print_folded, stacks);
    report_write(speedscope_path, print_speedscope, stacks);
    json_decref(stacks);
    return report_finish(report, print_text, stderr, report_program_status(report));
}
#else
static int profile(const char *const *command, sampling_method chosen)
{
    (void)chosen;
    return cli_fail("cannot sample %s: this instrument works on x86-64 only", command[0]);
}
#endif

static int run(int argc, const char **argv)
{
    static const char *const methods[] = {
        [METHOD_AUTO] = "auto", [METHOD_PERF] = "perf", [METHOD_PTRACE] = "ptrace", NULL};
    const char **command = cli_parse(argc, argv, options, 1, INT_MAX);
    if (hertz < 1 || hertz > MAX_HERTZ)
        cli_usage_error("--hertz is %d; it must be from 1 to %d", hertz, MAX_HERTZ);
    if (top < 0)
        cli_usage_error("--top is %d; it must be 0 or more", top);
    return profile(command, cli_choose("--method", method, methods));
}

const cli_command profile_command = {
    .name = "profile",
    .summary = "Name a program's hot symbols, and the lines of yours that call them",
    .operands = "-- COMMAND [ARGUMENT...]",
    .details =
        "It samples all threads and child processes, and finds callers even through stripped\n"
        "code and hand-written assembly. Build your own code with -g to see its lines. It exits\n"
        "with the program's own status.",
    .example = "wavemeter profile --folded filter.folded -- ./filter input.dat",
    .runs_program = true,
    .run = run,
};
