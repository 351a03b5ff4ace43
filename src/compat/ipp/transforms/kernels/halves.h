/* A real signal of 2 m samples, read as m complex numbers, has a transform that holds those of its
 * even and odd samples. One pass makes the signal's spectrum of that, or the reverse. FFTW does the
 * same, but with narrower vectors, and takes half as long again. */
#ifndef WK_COMPAT_IPP_HALVES_H
#define WK_COMPAT_IPP_HALVES_H

#include "core/dispatch.h"
#include "core/precision.h"

/* Does elements 1 to m - 1; x may be y. twiddles[k - 1] is -i exp(-pi i k / m), for k up to m / 2.
 */
typedef void halves_pass(const complex_real *x, const complex_real *twiddles, real scale,
                         complex_real *y, size_t m);

typedef struct {
    halves_pass *after_forward; /* gives twice the spectrum */
    halves_pass *before_inverse;
} halves_kernels;

#if WK_BITS == 32
WK_DECLARE_TABLES(halves_kernels, wk_halves_kernels_f32);
#define HALVES_KERNELS WK_TABLE(wk_halves_kernels_f32)
#else
WK_DECLARE_TABLES(halves_kernels, wk_halves_kernels_f64);
#define HALVES_KERNELS WK_TABLE(wk_halves_kernels_f64)
#endif

#endif
