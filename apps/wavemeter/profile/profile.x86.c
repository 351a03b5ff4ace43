#include "profile.h"

#include <errno.h>
#include <string.h>

#include "analysis.h"

/* The first sampler that is allowed, attached to the child; or NULL, with errno set. */
static const sampler *attach_sampler(sampling_method method, pid_t child, int hertz,
                                     void **attached)
{
    if (method != METHOD_PTRACE && (*attached = perf_sampler.attach(child, hertz)))
        return &perf_sampler;
    if (method != METHOD_PERF && (*attached = ptrace_sampler.attach(child, hertz)))
        return &ptrace_sampler;
    return NULL;
}

static json_t *report_on(const sampler *method, const child_process *child, const recording *record)
{
    const processor_time used = children_processor_time();
    json_t *report = json_pack(
        "{ss si si sf sf sf sI sI sI}", "method", method->name, "hertz", record->hertz,
        "exit_status", child->exit_status, "seconds", child->seconds, "user_seconds", used.user,
        "kernel_seconds", used.kernel, "threads", (json_int_t)record->threads.entries.count,
        "samples", (json_int_t)record->samples, "lost_samples", (json_int_t)record->lost);
    json_object_update_new(report, find_hot_symbols(record));
    return report;
}

wk_status profile_program(const char *const *command, sampling_method method, int hertz,
                          json_t **report, json_t **stacks)
{
    static const char *const denied[] = {[METHOD_AUTO] = "both perf_event_open and ptrace are",
                                         [METHOD_PERF] = "perf_event_open is",
                                         [METHOD_PTRACE] = "ptrace is"};
    child_process child;
    WK_TRY(child_start(&child, command, NULL, NULL));
    void *attached;
    const sampler *chosen = attach_sampler(method, child.pid, hertz, &attached);
    if (!chosen) {
        const int error = errno;
        child_abandon(&child);
        return wk_fail(WK_ERROR_UNSUPPORTED, "cannot sample, since %s denied here: %s",
                       denied[method], strerror(error));
    }
    const wk_status status = child_release(&child);
    if (status == WK_OK) {
        recording record = {.hertz = hertz};
        chosen->record(attached, &child, &record);
        *report = report_on(chosen, &child, &record);
        if (stacks)
            *stacks = name_stacks(&record);
        recording_free(&record);
    }
    chosen->detach(attached);
    return status;
}
