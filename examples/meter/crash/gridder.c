/* Adds value x kernel to a row of a complex grid. A row may start at any cell, and the aligned
 * load faults at the first one that does not start on a vector's boundary. */
#include <complex.h>
#include <immintrin.h>
#include <stdio.h>

enum { CELLS = 256, SUPPORT = 16 };
static _Alignas(64) float complex grid[CELLS], kernel[SUPPORT];

static void grid_row(float *cells, const float *weights, float complex value)
{
    const __m256 re = _mm256_set1_ps(crealf(value)), im = _mm256_set1_ps(cimagf(value));
    for (int i = 0; i < 2 * SUPPORT; i += 8) {
        const __m256 weight = _mm256_load_ps(weights + i);
        const __m256 swapped = _mm256_permute_ps(weight, 0xb1);
        const __m256 product = _mm256_fmaddsub_ps(weight, re, _mm256_mul_ps(swapped, im));
        const __m256 cell = _mm256_load_ps(cells + i);
        _mm256_store_ps(cells + i, _mm256_add_ps(cell, product));
    }
}

int main(void)
{
    for (int i = 0; i < SUPPORT; i++)
        kernel[i] = 1.0f / (float)(1 + i);
    for (int start = 0; start + SUPPORT <= CELLS; start += 5)
        grid_row((float *)&grid[start], (const float *)kernel, 1 + 2 * I);
    printf("%g\n", crealf(grid[SUPPORT]));
    return 0;
}
