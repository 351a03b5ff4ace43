#include "compat/ipp/transforms/kernels/halves.h"

#include "simd/complex.h"

enum { WIDTH = LANES / 2 };

/* Does `count` elements from k up, and as many from m - k down. `count` is WIDTH or 1. */
WK_INLINE void butterflies(bool inverse, const complex_real *x, const complex_real *twiddles,
                           real scale, complex_real *y, size_t m, size_t k, size_t count)
{
    const size_t mirror = m - k - (count - 1);
    vreal a = v_load_pairs(x + k, count), twiddle = v_load_pairs(twiddles + k - 1, count);
    vreal b = v_conj(v_reverse_pairs(v_load_pairs(x + mirror, count)));
    vreal sum = a + b, turned = inverse ? v_cmul_conj(a - b, twiddle) : v_cmul(a - b, twiddle);
    v_store_pairs(y + k, (sum + turned) * scale, count);
    v_store_pairs(y + mirror, v_reverse_pairs(sum - turned) * v_conj(v_set(scale)), count);
}

WK_INLINE void pass(bool inverse, const complex_real *x, const complex_real *twiddles, real scale,
                    complex_real *y, size_t m)
{
    size_t k = 1;
    for (; k + WIDTH - 1 <= m / 2; k += WIDTH)
        butterflies(inverse, x, twiddles, scale, y, m, k, WIDTH);
    for (; k <= m / 2; k++)
        butterflies(inverse, x, twiddles, scale, y, m, k, 1);
}

static void WK_NAME(wk_real_fft_forward)(const complex_real *x, const complex_real *twiddles,
                                         real scale, complex_real *y, size_t m)
{
    pass(false, x, twiddles, scale, y, m);
}

static void WK_NAME(wk_real_fft_inverse)(const complex_real *x, const complex_real *twiddles,
                                         real scale, complex_real *y, size_t m)
{
    pass(true, x, twiddles, scale, y, m);
}

const halves_kernels WK_NAME(wk_halves_kernels) = {WK_NAME(wk_real_fft_forward),
                                                   WK_NAME(wk_real_fft_inverse)};
