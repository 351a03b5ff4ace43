/* wavemeter crash: why a program faults. */
#include <limits.h>

#include "common/cli.h"
#include "crash.h"
#include "shared/destinations.h"

static const char *text_path, *json_path;

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_STRING, &json_path, 0, "also write the report as JSON", "FILE"},
    {"output", 'o', POPT_ARG_STRING, &text_path, 0, "write the text here, not to standard error",
     "FILE"},
    POPT_TABLEEND};

static int run(int argc, const char **argv)
{
    const char **command = cli_parse(argc, argv, options, 1, INT_MAX);
#ifdef __x86_64__
    check_destinations((const char *[]){text_path, json_path}, 2, command);
    wk_output *text = report_open(text_path), *json = report_open(json_path);
    json_t *report = watch_for_crashes(command);
    if (!report)
        return CLI_FAILED;
    const int status = (int)member_number(report, "exit_status");
    bool was_written = report_write(text, stderr, print_crashes, report);
    was_written &= report_write(json, NULL, report_print_json, report);
    json_decref(report);
    return status || was_written ? status : CLI_FAILED;
#else
    return cli_fail("cannot watch %s: this instrument works on x86-64 only", command[0]);
#endif
}

const cli_command crash_command = {
    .name = "crash",
    .summary = "Run a program at full speed, and explain its crash.",
    .operands = "-- COMMAND...",
    .details = "It names the instruction, the true address and your source line, tells a "
               "misaligned access\n"
               "from an overrun, a bad pointer or a missing instruction set, and says the fix. It "
               "follows\n"
               "all threads and child processes, and exits with the program's own status.",
    .example = "wavemeter crash -- ./gridder input.dat",
    .runs_program = true,
    .run = run,
};
