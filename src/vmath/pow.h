/* x^p = e^(p log x). The exponential magnifies the error of the logarithm by up to its own
 * argument, so the logarithm is carried to 12 more bits than a real has. */
#ifndef WK_VMATH_POW_H
#define WK_VMATH_POW_H

#include "vmath/exp.h"
#include "vmath/log.h"

/* An even number so large that any x but 1 overflows or underflows. */
static const real POW_LIMIT = BY_PRECISION(0x1p32F, 0x1p64);

/* log(1 + r) = r + r^2 w, with w = -1/2 + r series(r). */
WK_INLINE pair pow_log(log_parts p)
{
    pair centre = log_of_centre(p, &base_e);
    pair square = exact_product(p.r, p.r);
    pair lead = ordered_sum(centre.high, p.r);
    vreal low = centre.low + lead.low;
    pair w = product_plus(p.r, careful_polynomial(p.r, &pow_series), v_set(-0.5F));
    lead = product_plus(square.high, w.high, lead.high);
    low = v_fma(square.high, w.low, v_fma(square.low, w.high, low));
    return ordered_sum(lead.high, low + lead.low);
}

WK_INLINE unscaled pow_closely(log_parts x, vreal p)
{
    pair log = pow_log(x);
    pair z = exact_product(p, log.high);
    /* Unless the high part is capped, the low part is far below its cap. */
    vreal high = v_cap(z.high, v_set(EXP_CLAMP));
    vreal low = v_cap(v_fma(p, log.low, z.low), v_set(0x1p-10F));
    vfixed k = v_fixed_product(high, LOG2_E, EXP_TABLE_BITS);
    vreal r = exp_rough_remainder(high, k) + v_fnma(k.value, v_set(LN2_LOW), low);
    return exp_assemble(k, r, &exp_series);
}

/* The low part holds all of the terms from r^3 on, so it is far above a rounding error. */
WK_INLINE pair pow_fast_log(log_parts p)
{
    pair centre = log_of_centre(p, &base_e);
    pair linear = ordered_sum(centre.high, p.r);
    pair lead = product_plus(p.r, p.r * (real)-0.5, linear.high);
    vreal low = (centre.low + linear.low) + lead.low;
    return (pair){lead.high,
                  v_fma(series_square(p.r) * p.r, polynomial(p.r, &pow_fast_series), low)};
}

/* Unless the product is capped, r is below its cap. */
WK_INLINE unscaled pow_roughly(log_parts x, vreal p)
{
    pair log = pow_fast_log(x);
    vfixed k = v_fixed_product(v_cap(p * rounded(log), v_set(EXP_CLAMP)), LOG2_E, EXP_TABLE_BITS);
    vreal rough = fused(p, log.high, k.value * -LN2_HIGH);
    vreal r = v_fma(p, log.low, v_fnma(k.value, v_set(LN2_LOW), rough));
    return exp_assemble(k, v_cap(r, v_set(0x1p-5F)), &exp_series);
}

/* For |p| up to the limit. Both classes end in the 1-ULP exponential, which keeps exact cases
 * such as 2^3 exact. */
WK_INLINE vreal pow_from_parts(log_parts x, vreal p, bool fast)
{
    unscaled y = fast ? pow_roughly(x, p) : pow_closely(x, p);
    return v_scale(y.mantissa, y.k);
}

WK_INLINE vtest pow_special(vreal x, vreal p)
{
    return t_either(log_special(x), t_beyond(p, POW_LIMIT));
}

WK_INLINE vreal pow_ordinary(vreal x, vreal p, bool fast)
{
    return pow_from_parts(log_split(x), p, fast);
}

/* Where x is zero or either input is not finite, the result is 0, 1, infinity or NaN by rule. */
WK_INLINE vreal pow_by_rule(vreal x, vreal p)
{
    vreal size = v_abs(x), one = v_set(1);
    vreal direction = v_flip_sign(size - 1, (vuint)p);
    vreal y = zero_unless(v_gt(direction, v_set(0)), v_set(INFINITY));
    y = v_select(v_eq(size, one), one, y);
    y = v_select(v_unordered(x, p), v_set(NAN), y);
    return v_select(v_eq(x, one), one, v_select(v_eq(p, v_set(0)), one, y));
}

/* Lanes that go by rule, or have a negative base and a fractional power, take the power 0. That
 * gives 1 and no flag, and the last step swaps the 1 for their result, or sets a sign. Their flags
 * are those of 1 / sqrt(fault). */
WK_INLINE vreal pow_general(vreal x, vreal p, bool fast)
{
    vreal bounded = v_cap(p, v_set(POW_LIMIT)), whole = v_round(bounded), one = v_set(1);
    vmask is_not_finite = t_mask(t_either(t_beyond(p, INFINITY), t_beyond(x, INFINITY)));
    vreal base = v_select(is_not_finite, v_set(0), v_select(v_eq(whole, bounded), v_abs(x), x));
    vmask by_rule = v_eq(base, v_set(0));
    vreal fault = v_select(by_rule, zero_unless(v_le(v_set(0), p), one), base);
    vreal factor = v_fix_edges(v_select(by_rule, pow_by_rule(x, p), one),
                               v_select(is_not_finite, one, fault), LIKE_RSQRT);
    vreal from_even = v_abs(v_fnma(v_round(whole * (real)0.5), v_set(2), bounded));
    factor = v_select(v_eq(from_even, one), v_flip_sign(factor, (vuint)x), factor);
    vreal power = zero_unless(v_gt(base, v_set(0)), bounded);
    vreal y = pow_from_parts(log_split_any(v_abs(x)), power, fast);
    return (vreal)((vuint)y ^ (vuint)factor ^ bits_of(1));
}

#endif
