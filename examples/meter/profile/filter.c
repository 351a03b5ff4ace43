/* A filter that spends its time copying: three parts on the way in, and one on the way out. */
#include <stddef.h>
#include <stdlib.h>

void vendor_copy_32f(const float *from, float *to, size_t n);

enum { BLOCK = 1 << 15 };
static float input[3 * BLOCK], history[3 * BLOCK], output[BLOCK];

static void filter_block(void)
{
    vendor_copy_32f(input, history, 3 * BLOCK);
    history[0] += history[BLOCK];
    vendor_copy_32f(history, output, BLOCK);
}

int main(int argc, char **argv)
{
    const long blocks = argc > 1 ? strtol(argv[1], NULL, 10) : 50000;
    for (long i = 0; i < blocks; i++)
        filter_block();
    return 0;
}
