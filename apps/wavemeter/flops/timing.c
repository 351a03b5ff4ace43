#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "methods.h"
#include "results.h"
#include "shared/stopwatch.h"

enum { CHORE_MILLISECONDS = 40 };

static double processor_seconds_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

wk_status run_timed(child_process *child, const char *name, chore meanwhile, json_t *report)
{
    const double used_before = processor_seconds_of_children();
    const double start = stopwatch_seconds();
    const int error = child_release(child);
    if (error)
        return wk_fail(WK_ERROR_IO, "cannot run %s: %s", name, strerror(error));
    int wait_status;
    while (!child_wait(child, meanwhile.call ? CHORE_MILLISECONDS : -1, &wait_status))
        if (meanwhile.call)
            meanwhile.call(meanwhile.context);
    const double seconds = stopwatch_seconds() - start;
    /* Whole cores, but a helper thread's few percent do not make one. */
    const double cores = ceil((processor_seconds_of_children() - used_before) / seconds - 0.25);
    json_object_update_new(report,
                           json_pack("{si sf si}", "exit_status", child_exit_status(wait_status),
                                     "seconds", seconds, "cores", (int)fmax(cores, 1)));
    if (WIFSIGNALED(wait_status))
        add_warning(report, false, "%s was killed by signal %d (%s)", name, WTERMSIG(wait_status),
                    strsignal(WTERMSIG(wait_status)));
    return WK_OK;
}

/* The user has had the command's output once. */
static void launch_silenced(const char *const *command, void *unused)
{
    (void)unused;
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    execvp(command[0], (char *const *)command);
}

void time_natively(const char *const *command, json_t *report)
{
    json_t *native = json_object();
    child_process child;
    if (child_start(&child, command, launch_silenced, NULL) != 0 ||
        run_timed(&child, command[0], (chore){0}, native) != WK_OK) {
        add_warning(report, false, "the native run could not be started");
    } else if (member_number(native, "exit_status") != member_number(report, "exit_status")) {
        add_warning(report, false, "the native run ended with status %.0f, so its time is not used",
                    member_number(native, "exit_status"));
    } else {
        json_object_set(report, "native_seconds", json_object_get(native, "seconds"));
        json_object_set(report, "cores", json_object_get(native, "cores"));
    }
    json_decref(native);
}
