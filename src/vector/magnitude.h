/* The size of complex numbers, for the kernels that must not overflow on the way. */
#ifndef WK_VECTOR_MAGNITUDE_H
#define WK_VECTOR_MAGNITUDE_H

#include <complex.h>
#include <math.h>

#include "simd/elementwise.h"

typedef BY_PRECISION(float complex, double complex) c_complex;

/* `size` is not negative. */
WK_INLINE vreal v_with_sign_of(vreal size, vreal x)
{
    return (vreal)((vuint)size | v_sign_bit(x));
}

WK_INLINE vreal v_power(vcomplex z)
{
    return v_fma(z.re, z.re, z.im * z.im);
}

/* Where v_power() and its reciprocal keep full precision: a part is not tiny, and none is huge. */
WK_INLINE vmask v_is_moderate(vcomplex z)
{
    const vreal tiny = v_set(BY_PRECISION(0x1p-50F, 0x1p-480));
    const vreal huge = v_set(BY_PRECISION(0x1p62F, 0x1p510));
    vreal re = v_abs(z.re), im = v_abs(z.im);
    return v_lt(re, huge) & v_lt(im, huge) & (v_gt(re, tiny) | v_gt(im, tiny));
}

WK_INLINE vmask v_is_zero(vcomplex z)
{
    return v_ieq((vint)v_abs(z.re) | (vint)v_abs(z.im), v_set_int(0));
}

/* A harmless 1 in the lanes that are left to the C library. */
WK_INLINE vcomplex v_or_one(vmask usual, vcomplex z)
{
    return v_select_complex(usual, z, (vcomplex){v_set(1), v_set(0)});
}

WK_INLINE c_complex v_lane(vcomplex z, int lane)
{
    c_complex number;
    memcpy(&number, (real[]){z.re[lane], z.im[lane]}, sizeof number);
    return number;
}

WK_INLINE void v_set_lane(vcomplex *z, int lane, c_complex number)
{
    z->re[lane] = BY_PRECISION(crealf, creal)(number);
    z->im[lane] = BY_PRECISION(cimagf, cimag)(number);
}

static __attribute__((noinline, cold, unused)) vreal WK_NAME(wk_magnitude_rare)(vreal re, vreal im,
                                                                                vmask usual)
{
    vreal size = v_sqrt(v_power(v_or_one(usual, (vcomplex){re, im})));
    for (int lane = 0; lane < LANES; lane++)
        if (!(m_bits(usual) >> lane & 1))
            size[lane] = BY_PRECISION(hypotf, hypot)(re[lane], im[lane]);
    return size;
}

WK_INLINE vreal v_magnitude(vcomplex z)
{
    vmask usual = v_is_moderate(z) | v_is_zero(z);
    if (__builtin_expect(m_any(m_not(usual)), false))
        return WK_NAME(wk_magnitude_rare)(z.re, z.im, usual);
    return v_sqrt(v_power(z));
}

#endif
