/* Runs the steps of a chain on one block of its arrays, with the temporaries in the L1 cache. */
#ifndef WK_VECTOR_BLOCK_H
#define WK_VECTOR_BLOCK_H

#include "vector/catalog/plan.h"

enum {
    MEMORY_BLOCK = 128,  /* the longest, for arrays beyond the caches */
    CACHED_BLOCK = 1024, /* long enough to hide the cost of the calls */
    MOST_BUFFERED = 2,
    LINE = 64
};

/* All the buffers of a thread leave half of an L1 cache to the arrays passing through. The padding
 * keeps them from lying 4 KB apart, where the core confuses their addresses. */
enum {
    MOST_BUFFERS = WK_CHAIN_MAX_TEMPORARIES + MOST_BUFFERED,
    BUFFER_BYTES = sizeof(wk_cf64) * MEMORY_BLOCK * MOST_BUFFERS,
    PADDING = 5 * LINE
};

/* Each has room for a result of any type. */
typedef struct {
    wk_cf64 of[WK_CHAIN_MAX_RESULTS];
} results;

typedef struct {
    const wk_chain *chain;
    char *const *arguments;
    size_t length; /* of a whole block */

    /* Outputs that are made in a buffer, for the caller to copy out. */
    size_t buffered[MOST_BUFFERED], buffered_count;
} blocking;

/* What one thread works in. */
typedef struct {
    char *slots[WK_SLOTS];
    char *outputs[MOST_BUFFERED];
    _Alignas(LINE) char buffers[BUFFER_BYTES + MOST_BUFFERS * PADDING];
} workspace;

WK_INLINE void open_workspace(workspace *w, const blocking *b)
{
    const wk_chain *chain = b->chain;
    char *next = w->buffers;
    w->slots[0] = NULL; /* what a step's unused operands name */
    for (size_t t = 0; t < chain->temporary_count; t++) {
        w->slots[WK_FIRST_TEMPORARY + t] = next;
        next += b->length * chain->temporary_sizes[t] + PADDING;
    }
    for (size_t k = 0; k < b->buffered_count; k++) {
        w->outputs[k] = next;
        next += b->length * chain->strides[b->buffered[k]] + PADDING;
    }
}

WK_INLINE char *element_at(const blocking *b, size_t argument, size_t index)
{
    return (char *)((uintptr_t)b->arguments[argument] + index * b->chain->strides[argument]);
}

WK_INLINE void run_steps(workspace *w, const blocking *b, size_t first, size_t count, results *out)
{
    const wk_chain *chain = b->chain;
    for (size_t a = 0; a < chain->argument_count; a++)
        w->slots[a] = element_at(b, a, first);
    for (size_t k = 0; k < b->buffered_count; k++)
        w->slots[b->buffered[k]] = w->outputs[k];
    for (size_t r = 0; r < chain->result_count; r++)
        w->slots[chain->results[r].slot] = (char *)&out->of[r];

    for (const wk_planned_step *s = chain->steps; s < chain->steps + chain->step_count; s++) {
        void *operands[WK_MAX_PARAMETERS];
#pragma GCC unroll 8
        for (size_t p = 0; p < WK_MAX_PARAMETERS; p++)
            operands[p] = w->slots[s->slots[p]];
        s->function->call(operands, count);
    }
}

#endif
