/* wavemeter crash: why a program faults. */
#include <limits.h>

#include "crash.h"

static const struct poptOption options[] = {REPORT_OPTIONS(program_report_options), POPT_TABLEEND};

static int run(int argc, const char **argv)
{
    const char **command = cli_parse(argc, argv, options, 1, INT_MAX);
#ifdef __x86_64__
    report_check(NULL, 0, command, rank_from_environment());
    json_t *report;
    const wk_status status = watch_for_crashes(command, &report);
    if (status != WK_OK)
        return cli_finish(status);
    return report_finish(report, print_crashes, stderr, report_program_status(report));
#else
    return cli_fail("cannot watch %s: this instrument works on x86-64 only", command[0]);
#endif
}

const cli_command crash_command = {
    .name = "crash",
    .summary = "Run a program at full speed, and explain its crash",
    .operands = "-- COMMAND [ARGUMENT...]",
    .details =
        "It names the instruction, the true address and your source line, tells a misaligned\n"
        "access from an overrun, a bad pointer or a missing instruction set, and says the fix.\n"
        "It follows all threads and child processes, and exits with the program's own status.",
    .example = "wavemeter crash -- ./gridder input.dat",
    .runs_program = true,
    .run = run,
};
