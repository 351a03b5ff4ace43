/* Runs the user's command as a child that behaves as if their shell had started it.
 *
 * The child starts paused, before its exec, so that an instrument can attach to it. From then
 * until child_finish, the terminal's interrupts are left to the child, and SIGTERM, SIGHUP,
 * SIGUSR1 and SIGUSR2 are passed on to it. One child at a time. */
#ifndef WAVEMETER_CHILD_H
#define WAVEMETER_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    int channel; /* releases the child, and brings back the errno of a failed exec */
} child_process;

/* Runs in the child in place of execvp. It returns only on failure, with errno set. */
typedef void child_launcher(const char *const *command, void *context);

/* Forks a paused child for the NULL-terminated `command`; `launch` may be NULL.
 * Returns 0 or an errno. */
int child_start(child_process *child, const char *const *command, child_launcher *launch,
                void *context);

/* Lets the child exec. Returns 0, or the errno of the exec, after which the child is gone and
 * finished. */
int child_release(child_process *child);

/* Kills and finishes a child that is still paused. */
void child_abandon(child_process *child);

/* Waits for the child's end, for at most `milliseconds` unless that is negative. Returns whether
 * it ended; if so the child is finished and `*wait_status` is that of waitpid. */
bool child_wait(child_process *child, int milliseconds, int *wait_status);

/* Restores our own signal handling, for instruments that reap the child themselves. */
void child_finish(child_process *child);

/* The status that a shell would give: the child's own, or 128 plus the signal that killed it. */
int child_exit_status(int wait_status);

#endif
