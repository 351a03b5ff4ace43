/* A single call, as a chain of one step. */
#include "vector/catalog/block.h"

/* Where an output takes the place of an input whose elements have another size, the blocks must go
 * in order: forward if the elements shrink, and backward if they grow. */
static void run_resizing(const wk_chain *chain, void *const arguments[], size_t n, bool grows)
{
    blocking b = {chain, (char *const *)arguments, .length = MEMORY_BLOCK};
    for (size_t a = 0; a < chain->argument_count; a++)
        if (chain->first_use[a]->role == WK_ROLE_OUTPUT)
            b.buffered[b.buffered_count++] = a;
    workspace w;
    results none;
    open_workspace(&w, &b);
    size_t blocks = wk_divide_up(n, b.length);
    for (size_t i = 0; i < blocks; i++) {
        size_t first = (grows ? blocks - 1 - i : i) * b.length, count = WK_MIN(n - first, b.length);
        run_steps(&w, &b, first, count, &none);
        for (size_t k = 0; k < b.buffered_count; k++)
            memcpy(element_at(&b, b.buffered[k], first), w.outputs[k],
                   count * chain->strides[b.buffered[k]]);
    }
}

void wk_call_in_blocks(const wk_function *function, void *const arguments[], size_t n)
{
    const wk_parameter *parameters = function->parameters;
    wk_chain chain = {.step_count = 1, .argument_count = function->parameter_count};
    chain.steps[0].function = function;
    bool grows = false, shrinks = false;
    for (size_t p = 0; p < function->parameter_count; p++) {
        chain.steps[0].slots[p] = p;
        chain.first_use[p] = &parameters[p];
        for (size_t input = 0; input < p; input++) {
            bool replaces =
                parameters[p].role == WK_ROLE_OUTPUT && arguments[p] == arguments[input];
            grows |= replaces && parameters[p].size > parameters[input].size;
            shrinks |= replaces && parameters[p].size < parameters[input].size;
        }
    }
    wk_finish_plan(&chain);
    if (grows || shrinks)
        run_resizing(&chain, arguments, n, grows);
    else
        wk_chain_run(&chain, (const void *const *)arguments, n);
}
