/* Keeps programs under translation across an exec, and hides that the kernel ran the translator. */
#ifndef TRANSLATOR_EXEC_H
#define TRANSLATOR_EXEC_H

#include "threads.h"

/* execve or execveat. */
long emulate_exec(guest_thread *self, long number, const long arguments[6]);

/* open, openat, readlink or readlinkat, with /proc/self/exe leading to the program. It also notices
 * /proc/self/mem, through which a program can write to read-only code. */
long call_with_path(long number, long arguments[6], int path_index);

#endif
