/* Signs and sizes, for kernels that must not overflow on the way. */
#ifndef WK_VECTOR_PARTS_H
#define WK_VECTOR_PARTS_H

#include "simd/elementwise.h"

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

#endif
