/* What every part of the translator needs: memory, the lock, and a way to give up. */
#ifndef TRANSLATOR_RUNTIME_H
#define TRANSLATOR_RUNTIME_H

#include <stdint.h>

#include "flops/kernel.h"

enum { PAGE = 4096 };

static inline uint64_t page_down(uint64_t address)
{
    return address & ~(uint64_t)(PAGE - 1);
}

static inline uint64_t page_up(uint64_t address)
{
    return page_down(address + PAGE - 1);
}

/* Zeroed memory that takes up room only once it is touched. */
void *reserve(size_t size, int protection);

/* One lock covers translations, mappings, the book and the list of threads. */
void lock(void);
void unlock(void);

/* Reports that the program cannot go on under translation, and kills its process. */
_Noreturn void give_up(const char *reason);

/* Copies a string from the program, cut short to fit. Fails where it is not accessible. */
bool copy_string(char *to, uint64_t from, size_t capacity);

#endif
