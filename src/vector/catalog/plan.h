/* A chain as it is run. A call on a large array is a chain of one step, so that this is the one
 * place that gives functions threads and streaming stores. */
#ifndef WK_VECTOR_PLAN_H
#define WK_VECTOR_PLAN_H

#include <string.h>

#include <wavekern/chain.h>

#include "vector/catalog/calls.h"

/* Each operand of a plan is a slot: the arguments come first, then the temporaries. */
enum {
    WK_FIRST_TEMPORARY = WK_CHAIN_MAX_ARGUMENTS,
    WK_SLOTS = WK_FIRST_TEMPORARY + WK_CHAIN_MAX_TEMPORARIES
};

typedef struct {
    const wk_function *function;
    uint8_t slots[WK_MAX_PARAMETERS];
} wk_planned_step;

typedef struct {
    const wk_function *combiner;
    size_t slot, size;
} wk_planned_result;

struct wk_chain {
    size_t step_count, argument_count, temporary_count;
    wk_planned_step steps[WK_CHAIN_MAX_STEPS];
    size_t temporary_sizes[WK_CHAIN_MAX_TEMPORARIES];      /* of the largest element each holds */
    const wk_parameter *first_use[WK_CHAIN_MAX_ARGUMENTS]; /* NULL: no step uses it */

    /* wk_finish_plan works out the rest. */
    size_t strides[WK_CHAIN_MAX_ARGUMENTS]; /* 0 unless the argument is an array */
    size_t bytes;                           /* of one element of all those arrays */
    double flops;                           /* per element */
    size_t cached_block;                    /* elements at a time, for arrays that fit the caches */
    wk_planned_result results[WK_CHAIN_MAX_RESULTS];
    size_t result_count;
};

void wk_finish_plan(wk_chain *chain);

void wk_call_in_blocks(const wk_function *function, void *const arguments[], size_t n);

/* The function that makes a reduction's result from the results for its parts. */
const wk_function *wk_combiner(const wk_function *reduction);

WK_INLINE bool wk_is_copy(const wk_planned_step *step)
{
    return strncmp(step->function->name, "copy_", 5) == 0;
}

#endif
