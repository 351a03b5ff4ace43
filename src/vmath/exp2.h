/* 2^x = 2^k 2^r, as in exp.h. Here r = x - k is exact, and so is the result for a whole x. */
#ifndef WK_VMATH_EXP2_H
#define WK_VMATH_EXP2_H

#include "vmath/exp.h"

WK_INLINE unscaled exp2_unscaled(vreal x, bool fast)
{
    vfixed k = v_fixed(x, exp_table_bits(fast));
    vreal r = x - k.value;
    if (!fast)
        return exp_assemble(k, r, &exp2_series);
    vreal power = V_LOOKUP(exp2_fast_table, k.steps);
    return (unscaled){power * monic_polynomial(r, &exp2_fast_series), k};
}

#if V_SPLITS_ANY_NUMBER
/* The fast class. Infinity has no remainder, and the scaling takes any k. */
WK_INLINE vreal split_exp2_of_any(vreal x, bool fast)
{
    (void)fast;
    vreal r = V_REMAINDER(x, EXP_FAST_TABLE_BITS);
    vfixed k = v_fixed(x, EXP_FAST_TABLE_BITS);
    return v_scale(V_LOOKUP(exp2_fast_table, k.steps) * monic_polynomial(r, &exp2_fast_series), k);
}
#endif

WK_INLINE vtest exp2_special(vreal x)
{
    return t_beyond(x, EXPONENT_BIAS - 2);
}

WK_INLINE vreal exp2_ordinary(vreal x, bool fast)
{
    unscaled y = exp2_unscaled(x, fast);
    return v_scale_normal(y.mantissa, y.k);
}

WK_INLINE vreal exp2_general(vreal x, bool fast)
{
    return exp_scale_any(exp2_unscaled(clamp_magnitude(x, EXPONENT_BIAS * 1.5), fast), x);
}

#endif
