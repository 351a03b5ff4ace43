/* C's results and flags where an argument is zero, negative, infinite or NaN. */
#ifndef WK_SIMD_EDGES_H
#define WK_SIMD_EDGES_H

#include "simd/exponent.h"

/* a / b, but 0 / 0 where the mask holds. One division makes each pole and each NaN, with its flag.
 */
WK_INLINE vreal v_quotient_unless(vmask is_invalid, vreal a, vreal b)
{
    return v_zero_where(is_invalid, a) / v_zero_where(is_invalid, b);
}

/* Functions of positive numbers, by their values at zero and at infinity. */
typedef enum { LIKE_LOG, LIKE_SQRT, LIKE_RSQRT } positive_function;

/* Keeps y where x is positive and finite. Elsewhere it gives C's result and raises C's flags.
 * Where x is zero, y is finite, and negative for LIKE_LOG but otherwise positive.
 * LIKE_SQRT is for AVX-512 alone: the others have no use for it. */
WK_INLINE vreal v_fix_edges(vreal y, vreal x, positive_function like)
{
#ifdef WK_SIMD_AVX512
    /* Each hexadecimal digit answers one kind of x. From the right: two of NaN, zero, one,
     * -infinity, infinity, negative, positive. The last argument asks for the flags. */
    if (like == LIKE_LOG)
        return MM(fixupimm)(y, x, (__m512i)v_set_int(0x03530422), 0x71);
    if (like == LIKE_RSQRT)
        return MM(fixupimm)(y, x, (__m512i)v_set_int(0x03830622), 0x71);
    return MM(fixupimm)(y, x, (__m512i)v_set_int(0x03530122), 0x70);
#else
    vmask is_negative = v_lt(x, v_set(0));
    if (like == LIKE_RSQRT)
        return v_quotient_unless(is_negative, y,
                                 v_select(v_is_not_positive_finite(x), x, v_set(1)));
    vreal dividend = v_select(v_lt(x, v_set(INFINITY)), y, x);
    return v_zero_where(is_negative, dividend) / v_zero_unless(v_gt(x, v_set(0)), v_set(1));
#endif
}

/* Keeps y where x is finite. Elsewhere it gives e^x, and raises no flag. */
WK_INLINE vreal v_fix_exp_edges(vreal y, vreal x)
{
#ifdef WK_SIMD_AVX512
    return MM(fixupimm)(y, x, (__m512i)v_set_int(0x00580022), 0);
#else
    return v_zero_where(v_eq(x, v_set(-INFINITY)), v_select(v_lt(x, v_set(INFINITY)), y, x));
#endif
}

/* Infinity where x is that, and y elsewhere. */
WK_INLINE vreal v_keep_infinity(vreal y, vreal x)
{
#ifdef WK_SIMD_AVX512
    return MM(fixupimm)(y, x, (__m512i)v_set_int(0x00500000), 0);
#else
    return v_select(v_ieq((vint)x, (vint)v_set(INFINITY)), x, y);
#endif
}

#endif
