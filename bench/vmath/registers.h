/* Loops round functions that take and return one vector register, as a compiler writes them. */
#ifndef WK_BENCH_VMATH_REGISTERS_H
#define WK_BENCH_VMATH_REGISTERS_H

#include <string.h>

#include "peers.h"

typedef void (*runner)(void *call);

/* NULL where this machine has no vectors of that many bytes. Counts are whole vectors. */
runner register_loop(int library, shape form, int vector_bytes);

#endif
