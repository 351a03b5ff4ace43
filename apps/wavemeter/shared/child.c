#include "child.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const int diverted[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGCHLD};
enum { DIVERTED_COUNT = sizeof diverted / sizeof diverted[0] };

static struct sigaction original_actions[DIVERTED_COUNT];
static volatile sig_atomic_t current_child;

static void pass_on(int signal, siginfo_t *info, void *context)
{
    (void)context;
    /* The terminal signals the whole foreground group, so the child has that one already. */
    if (current_child > 0 && info->si_code != SI_KERNEL && info->si_pid != current_child) {
        int saved_errno = errno;
        kill(current_child, signal);
        errno = saved_errno;
    }
}

static void divert_signals(void)
{
    struct sigaction passing = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction keeping_status = {.sa_handler = SIG_DFL}; /* an ignored SIGCHLD discards it */
    for (size_t i = 0; i < DIVERTED_COUNT; i++) {
        sigaction(diverted[i], diverted[i] == SIGCHLD ? &keeping_status : &passing,
                  &original_actions[i]);
    }
}

static _Noreturn void run_child(int channel, const char *const *command, child_launcher *launch,
                                void *context)
{
    char released = 0;
    if (read(channel, &released, 1) == 1) {
        if (launch)
            launch(command, context);
        else
            execvp(command[0], (char *const *)command);
        int error = errno;
        send(channel, &error, sizeof error, MSG_NOSIGNAL);
    }
    _exit(127);
}

int child_start(child_process *child, const char *const *command, child_launcher *launch,
                void *context)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    child->pid = fork();
    if (child->pid == 0) {
        close(ends[0]);
        run_child(ends[1], command, launch, context);
    }
    int error = errno;
    close(ends[1]);
    if (child->pid < 0) {
        close(ends[0]);
        return error;
    }
    child->channel = ends[0];
    current_child = child->pid;
    divert_signals();
    return 0;
}

int child_release(child_process *child)
{
    int error = 0;
    send(child->channel, "", 1, MSG_NOSIGNAL);
    /* A successful exec closes the other end and leaves `error` alone. */
    if (recv(child->channel, &error, sizeof error, MSG_WAITALL) > 0)
        child_abandon(child);
    return error;
}

void child_abandon(child_process *child)
{
    int wait_status = 0;
    kill(child->pid, SIGKILL);
    child_wait(child, -1, &wait_status);
}

static bool reap_within(pid_t pid, int milliseconds, int *wait_status)
{
    sigset_t child_changed;
    sigset_t original;
    sigemptyset(&child_changed);
    sigaddset(&child_changed, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &child_changed, &original);
    bool ended = waitpid(pid, wait_status, WNOHANG) == pid;
    if (!ended) {
        struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
        sigtimedwait(&child_changed, NULL, &limit);
        ended = waitpid(pid, wait_status, WNOHANG) == pid;
    }
    pthread_sigmask(SIG_SETMASK, &original, NULL);
    return ended;
}

bool child_wait(child_process *child, int milliseconds, int *wait_status)
{
    bool ended = milliseconds < 0 ? waitpid(child->pid, wait_status, 0) == child->pid
                                  : reap_within(child->pid, milliseconds, wait_status);
    if (ended)
        child_finish(child);
    return ended;
}

void child_finish(child_process *child)
{
    if (!current_child)
        return;
    current_child = 0;
    close(child->channel);
    for (size_t i = 0; i < DIVERTED_COUNT; i++)
        sigaction(diverted[i], &original_actions[i], NULL);
}

int child_exit_status(int wait_status)
{
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}
