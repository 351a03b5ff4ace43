/* The translator: loads a program into its own process and runs a counting copy of its code.
 * wavemeter starts it with the program's arguments and environment; see launch.h. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

#include "decode.h"
#include "dispatch.h"
#include "emit.h"
#include "flops/launch.h"
#include "frames.h"
#include "loader.h"
#include "runtime.h"
#include "signals.h"

enum { INITIAL_FLAGS = 0x202 };

typedef struct {
    int program_fd;
    int ledger_fd;
    char name[PATH_MAX + 32];
} handover;

static bool read_handover(char *variable, handover *out)
{
    size_t prefix = strlen(LAUNCH_HANDOVER);
    if (strncmp(variable, LAUNCH_HANDOVER, prefix) != 0)
        return false;
    char *rest = variable + prefix;
    out->program_fd = (int)strtol(rest, &rest, 10);
    out->ledger_fd = (int)strtol(rest, &rest, 10);
    strncpy(out->name, *rest ? rest + 1 : rest, sizeof out->name - 1);
    memset(variable, 0, strlen(variable)); /* or /proc/self/environ would show it */
    return true;
}

/* The program starts on the stack that the kernel made for us, less the handover, which is the
 * last variable. The auxiliary vector follows the environment, so it moves down one place. */
static Elf64_auxv_t *close_gap(char **last_variable)
{
    Elf64_auxv_t *auxiliary = (Elf64_auxv_t *)(last_variable + 2);
    size_t count = 1;
    while (auxiliary[count - 1].a_type != AT_NULL)
        count++;
    *last_variable = NULL;
    return memmove((void *)(last_variable + 1), auxiliary, count * sizeof *auxiliary);
}

int main(int argc, char **argv)
{
    static handover given;
    char **environment = argv + argc + 1;
    size_t count = 0;
    for (; environment[count]; count++)
        launch_reveal(environment[count]);
    if (count == 0 || !read_handover(environment[count - 1], &given)) {
        fputs("This program is a part of `wavemeter flops`, which starts it.\n", stderr);
        return 2;
    }
    const char *last_slash = strrchr(given.name, '/');
    prctl(PR_SET_NAME, last_slash ? last_slash + 1 : given.name);

    decoder_start();
    frames_start();
    accounts_start(given.ledger_fd, given.program_fd);
    traces_start();
    guest_thread *self = first_thread();
    signals_start(self);
    /* Mapped next to each other, the program and the cache are within reach of 32-bit offsets. */
    self->pc = load_program(given.program_fd, given.name, close_gap(&environment[count - 1]));
    cache_start();
    self->registers[RSP] = (uint64_t)(argv - 1);
    self->flags = INITIAL_FLAGS;
    run_program(self);
}
