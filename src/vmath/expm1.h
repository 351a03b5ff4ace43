/* e^x - 1 = (s - 1) + s (e^r - 1), with s = 2^k as in exp.h. Near zero s is 1, so nothing cancels.
 */
#ifndef WK_VMATH_EXPM1_H
#define WK_VMATH_EXPM1_H

#include "vmath/exp.h"

/* Within this, s times a rounding error is normal. Below it, the result rounds to -1. */
static const real EXPM1_LIMIT = BY_PRECISION(30, 300);

/* e^x = power 2^floor(k) (1 + r + rest) */
typedef struct {
    vfixed k;
    vreal power, r, rest;
} expm1_parts;

WK_INLINE expm1_parts expm1_split(vreal x, bool fast)
{
    vfixed k = v_fixed_product(x, LOG2_E, EXP_TABLE_BITS);
    vreal rough_r = v_fnma(k.value, v_set(LN2_HIGH), x);
    vreal r = v_fnma(k.value, v_set(LN2_LOW), rough_r);
    vreal tail = V_LOOKUP(exp_tail, k.steps);
    vreal offset = fast ? tail : tail + v_fnma(k.value, v_set(LN2_LOW), rough_r - r);
    vreal rest = v_fma(r, v_fma(r, polynomial(r, &expm1_series), tail), offset);
    return (expm1_parts){k, V_LOOKUP(exp_table, k.steps), r, rest};
}

/* s (1 + r + rest) - 1, given s - 1. */
WK_INLINE pair expm1_join(expm1_parts p, vreal s, pair s_less_one)
{
    pair lead = product_plus(s, p.r, s_less_one.high);
    return (pair){lead.high, v_fma(s, p.rest, lead.low + s_less_one.low)};
}

WK_INLINE vreal expm1_from_parts(expm1_parts p, vreal s, bool fast)
{
    if (fast)
        return v_fma(s, p.r + p.rest, s - 1);
    return rounded(expm1_join(p, s, exact_sum(s, v_set(-1))));
}

WK_INLINE vmask expm1_is_special(vreal x)
{
    return is_beyond(x, EXPM1_LIMIT);
}

WK_INLINE vreal expm1_ordinary(vreal x, bool fast)
{
    expm1_parts p = expm1_split(x, fast);
    return v_copy_sign(expm1_from_parts(p, v_scale_normal(p.power, p.k), fast), x);
}

/* s may overflow although the result does not, so a large x is worked at a 16th of the size.
 * Infinity and NaN come back through the last factor. */
WK_INLINE vreal expm1_general(vreal x, bool fast)
{
    vmask is_own_result = m_not(v_lt(x, v_set(INFINITY)));
    vreal bounded = v_select(is_own_result, v_set(1), x);
    bounded = v_min(v_max(bounded, v_set(-EXPM1_LIMIT)), v_set(EXP_NORMAL_LIMIT + 3));
    vmask is_large = v_gt(x, v_set(EXPM1_LIMIT));
    expm1_parts p = expm1_split(bounded, fast);
    vreal s = v_scale_normal(p.power * one_unless(is_large, 1.0 / 16), p.k);
    vreal factor = v_select(is_own_result, x, one_unless(is_large, 16));
    return v_copy_sign(expm1_from_parts(p, s, fast) * factor, x);
}

#endif
