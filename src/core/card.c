/* Here, not in src/gpu, because each library holds its own copy of that. */
#include <stdatomic.h>

#include <wavekern/core.h>

static atomic_size_t chosen_card;

void wk_set_card(size_t number)
{
    chosen_card = number;
}

size_t wk_get_card(void)
{
    return chosen_card;
}
