/* Maps a program into this process, as the kernel's exec would have. */
#ifndef TRANSLATOR_LOADER_H
#define TRANSLATOR_LOADER_H

#include <elf.h>

/* Maps the program in `fd`, which is closed, and its dynamic loader, and rewrites the auxiliary
 * vector to describe them. Returns the address to start at. */
uint64_t load_program(int fd, const char *name, Elf64_auxv_t *auxiliary);

#endif
