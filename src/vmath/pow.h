/* x^p = e^(p log x). The exponential magnifies the error of the logarithm by up to its own
 * argument, so the logarithm is carried to 12 more bits than a real has. */
#ifndef WK_VMATH_POW_H
#define WK_VMATH_POW_H

#include "vmath/exp.h"
#include "vmath/log.h"

/* An even number so large that any x but 1 overflows or underflows. */
static const real POW_LIMIT = BY_PRECISION(0x1p32F, 0x1p64);

/* log(1 + r) = r + r^2 w, with w = -1/2 + r series(r). */
WK_INLINE pair pow_log(log_parts p, bool fast)
{
    pair centre = log_of_centre(p, &base_e);
    pair square = exact_product(p.r, p.r);
    vreal cubic = fast ? polynomial(p.r, &pow_fast_series) : careful_polynomial(p.r, &pow_series);
    pair lead = ordered_sum(centre.high, p.r);
    vreal low = centre.low + lead.low;
    if (fast) {
        lead = product_plus(square.high, v_set(-0.5F), lead.high);
        low = v_fma(square.low, v_set(-0.5F), low) + lead.low;
        return ordered_sum(lead.high, v_fma(square.high * p.r, cubic, low));
    }
    pair w = product_plus(p.r, cubic, v_set(-0.5F));
    lead = product_plus(square.high, w.high, lead.high);
    low = v_fma(square.high, w.low, v_fma(square.low, w.high, low));
    return ordered_sum(lead.high, low + lead.low);
}

/* For |p| up to the limit. Both classes end in the 1-ULP exponential, which keeps exact cases
 * such as 2^3 exact. */
WK_INLINE vreal pow_from_parts(log_parts x, vreal p, bool fast)
{
    pair log = pow_log(x, fast);
    pair z = exact_product(p, log.high);
    /* Unless the high part is capped, the low part is far below its cap. */
    vreal high = v_cap(z.high, v_set(EXP_CLAMP));
    vreal low = v_cap(v_fma(p, log.low, z.low), v_set(0x1p-10F));
    vfixed k = v_fixed_product(high, LOG2_E, EXP_TABLE_BITS);
    vreal r = exp_rough_remainder(high, k) + v_fnma(k.value, v_set(LN2_LOW), low);
    unscaled y = exp_assemble(k, r, &exp_series);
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
    y = v_select(v_eq(x, one), one, v_select(v_eq(p, v_set(0)), one, y));
    vmask is_pole = m_not(v_is_not_positive_finite(zero_unless(v_eq(x, v_set(0)), -p)));
    return v_fix_edges(y, one_unless(is_pole, 0), LIKE_RSQRT);
}

/* A negative base keeps its sign only for a fractional power, and that makes the NaN. Lanes with
 * no positive base take the power 0, so that they raise no other flag on the way. */
WK_INLINE vreal pow_general(vreal x, vreal p, bool fast)
{
    vreal bounded = v_cap(p, v_set(POW_LIMIT)), whole = v_round(bounded);
    vmask is_whole = v_eq(whole, bounded);
    vreal past_even = v_fnma(v_round(whole * (real)0.5), v_set(2), bounded);
    vuint sign = (vuint)zero_unless(v_eq(v_abs(past_even), v_set(1)) & is_whole, x);
    vmask by_rule =
        t_mask(t_either(t_beyond(p, INFINITY), t_beyond(x, INFINITY))) | v_eq(x, v_set(0));
    vreal base = v_select(by_rule, v_set(1), v_select(is_whole, v_abs(x), x));
    vreal power = zero_unless(v_gt(base, v_set(0)), bounded);
    vreal y = v_fix_edges(pow_from_parts(log_split_any(base), power, fast), base, LIKE_LOG);
    return v_flip_sign(v_select(by_rule, pow_by_rule(x, p), y), sign);
}

#endif
