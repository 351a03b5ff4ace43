/* wavemeter flops: counts the floating-point operations of a command. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli.h"

#include "methods.h"
#include "ranks.h"
#include "results.h"
#include "shared/ceilings.h"
#include "shared/destinations.h"
#include "shared/grow.h"
#include "wording.h"

typedef enum { METHOD_AUTO, METHOD_TRANSLATION, METHOD_COUNTERS } method;

static const char *json_option, *html_option, *method_option = "auto";
static int wants_native_time, wants_merge, top = 8;

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_STRING, &json_option, 0, "write the report as JSON", "OUT"},
    {"html", 0, POPT_ARG_STRING, &html_option, 0, "write it as a page with a roofline", "OUT"},
    {"top", 0, POPT_ARG_INT, &top, 0, "rows in each printed table (default: 8; 0: no tables)", "N"},
    {"method", 0, POPT_ARG_STRING, &method_option, 0, "auto (the default), translation or counters",
     "METHOD"},
    {"native-time", 0, POPT_ARG_NONE, &wants_native_time, 0,
     "run the command a second time, unmetered, for its true rate", NULL},
    {"merge", 0, POPT_ARG_NONE, &wants_merge, 0,
     "run nothing: the operands are the JSON reports of MPI ranks, to be summed", NULL},
    POPT_TABLEEND};

static wk_status count(method chosen, const char *const *command, json_t *report)
{
#if defined(__x86_64__)
    if (chosen == METHOD_COUNTERS)
        return count_by_counters(command, report);
    wk_status status = count_by_translation(command, report);
    if (status != WK_ERROR_UNSUPPORTED || chosen == METHOD_TRANSLATION)
        return status;
    char *obstacle = new_text("%s", wk_last_error());
    status = count_by_counters(command, report);
    if (status == WK_OK) {
        add_warning(report, false, "%s", obstacle);
    } else {
        char *both = new_text("%s, and %s", obstacle, wk_last_error());
        status = wk_fail(status, "%s", both);
        free(both);
    }
    free(obstacle);
    return status;
#else
    if (chosen == METHOD_TRANSLATION)
        return wk_fail(WK_ERROR_UNSUPPORTED, "translation is for x86-64 alone");
    return count_by_counters(command, report);
#endif
}

/* A second run needs the same input. A file can be wound back, but a pipe cannot. */
static void rerun_natively(const char *const *command, off_t input_position, json_t *report)
{
    struct stat input;
    if (lseek(STDIN_FILENO, input_position, SEEK_SET) < 0 && fstat(STDIN_FILENO, &input) == 0 &&
        !S_ISCHR(input.st_mode))
        add_warning(report, false,
                    "there was no native run, since a pipe cannot give the same input twice: "
                    "take standard input from a file, or from /dev/null");
    else
        time_natively(command, report);
}

/* The arithmetic peak takes a small share of the command's time. Bandwidths take longer, and are
 * needed only for a roofline. */
static void add_machine(json_t *report, bool with_bandwidths)
{
    ceilings machine = {0};
    if (with_bandwidths)
        ceilings_measure(&machine);
    else if (number_at(report, "flops", "total") > 0)
        ceilings_measure_arithmetic(&machine, fmin(0.002 * member_number(report, "seconds"), 0.1));
    else
        return;
    json_object_set_new(report, "machine", ceilings_json(&machine));
}

static wk_status measure(const char *const *command, job_rank rank, json_t **made)
{
    static const char *const methods[] = {"auto", "translation", "counters", NULL};
    const method chosen = cli_choose("--method", method_option, methods);
    const off_t input_position = lseek(STDIN_FILENO, 0, SEEK_CUR);
    json_t *report = *made = new_report(command);
    const wk_status status = count(chosen, command, report);
    if (status != WK_OK)
        return status;
    if (wants_native_time && strcmp(text_at(report, "method"), "translation") == 0)
        rerun_natively(command, input_position, report);
    if (rank.number >= 0)
        json_object_update_new(report,
                               json_pack("{si si}", "rank", rank.number, "job_size", rank.size));
    add_machine(report, html_option);
    return WK_OK;
}

/* The ranks' own machines are not at hand, so a roofline without their bandwidths gets this
 * one's. */
static wk_status merge(const char *const *paths, json_t **merged)
{
    const wk_status status = merge_reports(paths, merged);
    if (status == WK_OK && html_option &&
        !json_array_size(json_object_get(json_object_get(*merged, "machine"), "levels"))) {
        add_machine(*merged, true);
        add_warning(*merged, false,
                    "the ceilings are those of the machine that merged the reports; give the ranks "
                    "--html to have them measure their own");
    }
    return status;
}

/* Before the command runs, so that a long run is not lost to a mistyped folder. The file is not
 * kept open, since the command might come across it. */
static void check_output(const char *path)
{
    struct stat existing;
    if (path && strcmp(path, "-") != 0 &&
        !(stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode)))
        wk_output_discard(report_open(path));
}

/* In one piece, so that the reports of ranks do not run into each other. */
static void print_whole(FILE *to, const json_t *report, size_t rows)
{
    char *text = NULL;
    size_t size;
    FILE *memory = open_memstream(&text, &size);
    print_text_report(memory, report, rows);
    fclose(memory);
    fputs(text, to);
    free(text);
}

static bool publish(json_t *report, job_rank rank, const char *json, const char *html)
{
    const bool output_is_free =
        wants_merge && !(json && strcmp(json, "-") == 0) && !(html && strcmp(html, "-") == 0);
    set_rates(report);
    print_whole(output_is_free ? stdout : stderr, report,
                rank.number >= 0 && json ? 0 : (size_t)top);
    return report_write(report_open(json), NULL, report_print_json, report) &&
           report_write(report_open(html), NULL, print_html_report, report);
}

static void check_options(job_rank rank)
{
    if (top < 0)
        cli_usage_error("--top is %d; it must be 0 or more", top);
    if (wants_native_time && wants_merge)
        cli_usage_error("--merge runs nothing, so --native-time does not apply");
    if (wants_native_time && rank.number >= 0)
        cli_usage_error("an MPI rank cannot start twice: time the job itself, not --native-time");
}

static int run(int argc, const char **argv)
{
    const char **operands = cli_parse(argc, argv, options, 1, INT_MAX);
    const job_rank rank = wants_merge ? (job_rank){-1, 0} : rank_from_environment();
    check_options(rank);
    char *json = path_for_rank(json_option, rank), *html = path_for_rank(html_option, rank);
    check_destinations((const char *[]){json, html}, 2, operands);
    check_output(json);
    check_output(html);
    json_t *report = NULL;
    int own_status =
        cli_finish(wants_merge ? merge(operands, &report) : measure(operands, rank, &report));
    if (own_status == CLI_DONE && !publish(report, rank, json, html))
        own_status = CLI_FAILED;
    const int command_status =
        wants_merge ? 0 : (int)json_integer_value(json_object_get(report, "exit_status"));
    json_decref(report);
    free(json);
    free(html);
    return command_status ? command_status : own_status;
}

const cli_command flops_command = {
    .name = "flops",
    .summary = "Counts a program's floating-point operations, with or without hardware counters.",
    .operands = "-- COMMAND [ARGUMENT...]",
    .details =
        "The command runs once, with its own input, output and exit status, and the report goes\n"
        "to standard error. Threads and child processes count too. The markers of\n"
        "<wavekern/region.h> give counts for named parts. Under mpirun each rank puts its number\n"
        "in the names of its files: out.json becomes out.rank0.json.",
    .example = "wavemeter flops -- python3 solve.py\n"
               "mpirun -n 4 wavemeter flops --json run.json -- ./model\n"
               "wavemeter flops --merge --html run.html run.rank*.json",
    .runs_program = true,
    .run = run,
};
