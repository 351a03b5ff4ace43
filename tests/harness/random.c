#include <math.h>
#include <stdlib.h>

#include "harness/state.h"

static unsigned short state[3];

void random_restart(void)
{
    const char *text = getenv("WAVEKERN_TEST_SEED");
    unsigned long seed = text ? strtoul(text, NULL, 10) : 1;
    state[0] = 0x330E; /* as srand48 does */
    state[1] = (unsigned short)seed;
    state[2] = (unsigned short)(seed >> 16);
}

uint64_t random_bits(void)
{
    uint64_t high = (uint32_t)jrand48(state);
    return high << 32 | (uint32_t)jrand48(state);
}

size_t random_below(size_t limit)
{
    return random_bits() % limit;
}

double random_between(double low, double high)
{
    return low + (high - low) * (0x1p-53 * (double)(random_bits() >> 11));
}

double random_normal(void)
{
    double radius = sqrt(-2 * log(1 - random_between(0, 1)));
    return radius * cos(random_between(0, 2 * M_PI));
}

void random_fill_f32(float *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        x[i] = 0x1p-31F * (float)jrand48(state);
}

void random_fill_f64(double *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        x[i] = random_between(-1, 1);
}
