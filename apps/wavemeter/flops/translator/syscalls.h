/* Makes the program's system calls, and keeps up with those that concern the translator. */
#ifndef TRANSLATOR_SYSCALLS_H
#define TRANSLATOR_SYSCALLS_H

#include "threads.h"

/* `self->pc` is at a syscall instruction, and `next` after it. */
void perform_syscall(guest_thread *self, uint64_t next);

#endif
