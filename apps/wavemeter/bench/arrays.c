#include "arrays.h"

#include <stdlib.h>
#include <string.h>

#include <wavekern/core.h>

#include "common/cli.h"

enum { PAGE_BYTES = 4096 };

void require_room_for(size_t bytes)
{
    const size_t megabytes = bytes >> 20;
    if (megabytes > 0 && megabytes > wk_available_memory() >> 20)
        exit(cli_fail("there is no room for %zu MB of arrays; lower --size", megabytes));
}

void *pool_array(array_pool *pool, size_t count, size_t element_size)
{
    require_room_for(count * element_size);
    char *block = wk_alloc_zeroed(count + PAGE_BYTES, element_size);
    if (!block)
        exit(cli_fail("%s", wk_last_error()));
    LIST_ADD(pool->blocks, block);
    return block + -(uintptr_t)block % PAGE_BYTES;
}

double pool_random(array_pool *pool, value_range range)
{
    /* Two draws, since one has 48 bits and a double has more. */
    const double share = erand48(pool->random_state) + 0x1p-48 * erand48(pool->random_state);
    return range.low == range.high ? range.low : (1 - share) * range.low + share * range.high;
}

static void set_real_at(void *array, size_t index, size_t real_size, double value)
{
    if (real_size == sizeof(float))
        ((float *)array)[index] = (float)value;
    else
        ((double *)array)[index] = value;
}

void *pool_random_array(array_pool *pool, size_t count, size_t real_size, value_range range)
{
    /* A long array repeats itself, with a period past the reach of any branch predictor. */
    enum { PERIOD = 1 << 18 };
    char *array = pool_array(pool, count, real_size);
    for (size_t i = 0; i < count && i < PERIOD; i++)
        set_real_at(array, i, real_size, pool_random(pool, range));
    for (size_t i = PERIOD; i < count; i += PERIOD)
        memcpy(array + i * real_size, array, (count - i < PERIOD ? count - i : PERIOD) * real_size);
    return array;
}

void pool_free(array_pool *pool)
{
    for (size_t i = 0; i < pool->blocks.count; i++)
        wk_free(pool->blocks.items[i]);
    free(pool->blocks.items);
    *pool = (array_pool){0};
}

double real_at(const void *array, size_t index, size_t real_size)
{
    return real_size == sizeof(float) ? ((const float *)array)[index]
                                      : ((const double *)array)[index];
}
