/* Carves one block into arrays. With a NULL block it only measures, so the same code both sizes
 * a workspace and lays it out. */
#ifndef WK_SEISMIC_ARENA_H
#define WK_SEISMIC_ARENA_H

#include "core/common.h"

typedef struct {
    char *block;
    size_t used;
} wk_arena;

static inline void *wk_carve(wk_arena *arena, size_t count, size_t element_size)
{
    void *array = arena->block ? arena->block + arena->used : NULL;
    arena->used += wk_round_up(count * element_size, 64);
    return array;
}

#endif
