#include "profile.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

#include "analysis.h"
#include "common/cli.h"
#include "shared/stopwatch.h"

/* The first sampler that is allowed, attached to the child; or NULL after a message. */
static const sampler *attach_sampler(sampling_method method, pid_t child, int hertz,
                                     void **attached)
{
    if (method != METHOD_PTRACE && (*attached = perf_sampler.attach(child, hertz)))
        return &perf_sampler;
    if (method != METHOD_PERF && (*attached = ptrace_sampler.attach(child, hertz)))
        return &ptrace_sampler;
    cli_note("cannot sample, since %s denied here: %s",
             method == METHOD_AUTO   ? "both perf_event_open and ptrace are"
             : method == METHOD_PERF ? "perf_event_open is"
                                     : "ptrace is",
             strerror(errno));
    return NULL;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static json_t *record_and_report(const sampler *method, void *attached, child_process *child,
                                 recording *record)
{
    const double start = stopwatch_seconds();
    const int status = method->record(attached, child, record);
    const double seconds = stopwatch_seconds() - start;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    json_t *report =
        json_pack("{ss si si sf sf sf sI sI sI}", "method", method->name, "hertz", record->hertz,
                  "exit_status", child_exit_status(status), "seconds", seconds, "user_seconds",
                  seconds_of(usage.ru_utime), "kernel_seconds", seconds_of(usage.ru_stime),
                  "threads", (json_int_t)record->threads.entries.count, "samples",
                  (json_int_t)record->samples, "lost_samples", (json_int_t)record->lost);
    json_object_update_new(report, find_hot_symbols(record));
    return report;
}

json_t *profile_program(const char *const *command, sampling_method method, int hertz,
                        json_t **stacks)
{
    child_process child;
    int error = child_start(&child, command, NULL, NULL);
    void *attached = NULL;
    const sampler *chosen = error ? NULL : attach_sampler(method, child.pid, hertz, &attached);
    json_t *report = NULL;
    if (chosen && !(error = child_release(&child))) {
        recording record = {.hertz = hertz};
        report = record_and_report(chosen, attached, &child, &record);
        if (stacks)
            *stacks = name_stacks(&record);
        recording_free(&record);
    }
    if (chosen)
        chosen->detach(attached);
    if (error)
        cli_note("cannot run %s: %s", command[0], strerror(error));
    else if (!chosen)
        child_abandon(&child);
    return report;
}
