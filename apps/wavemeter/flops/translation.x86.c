/* Starts a command in the translator. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "collector.h"
#include "launch.h"
#include "methods.h"

typedef struct {
    ledger_collector collector;
    exec_launch launch;
    char path[PATH_MAX];
    char workspace[LAUNCH_WORKSPACE];
} translation_session;

static wk_status find_translator(ledger_header *ledger)
{
    char own[PATH_MAX - 32] = "";
    if (readlink("/proc/self/exe", own, sizeof own - 1) <= 0)
        return wk_fail(WK_ERROR_UNSUPPORTED, "translation needs /proc: %s", strerror(errno));
    *strrchr(own, '/') = '\0';
    snprintf(ledger->translator, sizeof ledger->translator, "%s/wavemeter-translator", own);
    if (access(ledger->translator, X_OK) != 0)
        return wk_fail(WK_ERROR_UNSUPPORTED, "cannot run %s: %s", ledger->translator,
                       strerror(errno));
    return WK_OK;
}

static int prepare_file(translation_session *session, const char *path,
                        const char *const *arguments)
{
    session->launch = (exec_launch){.path = path,
                                    .name = path,
                                    .arguments = arguments,
                                    .environment = (const char *const *)environ};
    return launch_prepare(&session->launch, session->collector.ledger, session->workspace);
}

/* Searches as execvp does. */
static int prepare_command(translation_session *session, const char *const *command)
{
    if (strchr(command[0], '/')) {
        snprintf(session->path, sizeof session->path, "%s", command[0]);
        return prepare_file(session, command[0], command);
    }
    int error = -ENOENT;
    const char *folder = getenv("PATH");
    folder = folder ? folder : "/bin:/usr/bin";
    for (bool more = command[0][0]; more; more = *folder++) {
        const int length = (int)strcspn(folder, ":");
        snprintf(session->path, sizeof session->path, "%.*s%s%s", length, folder, length ? "/" : "",
                 command[0]);
        const int result = prepare_file(session, session->path, command);
        if (result != -ENOENT && result != -ENOTDIR && result != -EACCES)
            return result;
        error = result == -EACCES ? result : error;
        folder += length;
    }
    return error;
}

/* A text file with no "#!" line is for the shell. */
static int prepare_with_shell(translation_session *session, const char *const *command,
                              const char ***words)
{
    size_t count = 0;
    while (command[count])
        count++;
    *words = new_array(count + 2, sizeof **words);
    memcpy(*words + 1, command, count * sizeof *command);
    (*words)[0] = "/bin/sh";
    (*words)[1] = session->path;
    return prepare_file(session, "/bin/sh", *words);
}

static void exec_translator(const char *const *command, void *context)
{
    (void)command;
    const translation_session *session = context;
    execve(session->collector.ledger->translator, (char *const *)session->launch.arguments,
           (char *const *)session->launch.environment);
}

static void collect_meanwhile(void *collector)
{
    collect_finished(collector);
}

static wk_status run(translation_session *session, const char *const *command, json_t *report)
{
    const char **shell_words = NULL;
    child_process child;
    int error = -prepare_command(session, command);
    if (error == ENOEXEC)
        error = -prepare_with_shell(session, command, &shell_words);
    if (!error) {
        error = child_start(&child, command, exec_translator, session);
        launch_cancel(&session->launch);
    }
    free(shell_words);
    if (error == ENOTSUP)
        return wk_fail(WK_ERROR_UNSUPPORTED, "%s cannot be translated: %s", command[0],
                       session->launch.obstacle);
    if (error)
        return wk_fail(WK_ERROR_IO, "cannot run %s: %s", command[0], strerror(error));

    const wk_status status =
        run_timed(&child, command[0], (chore){collect_meanwhile, &session->collector}, report);
    if (status == WK_OK) {
        json_object_set_new(report, "method", json_string("translation"));
        collector_report(&session->collector, report);
    }
    return status;
}

wk_status count_by_translation(const char *const *command, json_t *report)
{
    translation_session *session = new_array(1, sizeof *session);
    wk_status status = collector_open(&session->collector);
    if (status == WK_OK) {
        status = find_translator(session->collector.ledger);
        if (status == WK_OK)
            status = run(session, command, report);
        collector_close(&session->collector);
    }
    free(session);
    return status;
}
