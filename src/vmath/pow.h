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

/* Lanes whose result is 0, 1, infinity or NaN by rule take the power 0, and are then divided by
 * what makes that result with its flag. */
WK_INLINE vreal pow_general(vreal x, vreal p, bool fast)
{
    vreal size = v_abs(x), bounded = clamp_magnitude(p, POW_LIMIT);
    vmask is_whole = v_eq(v_round(bounded), bounded);
    vmask is_odd = is_whole & m_not(v_eq(v_round(bounded * (real)0.5) * 2, bounded));
    vmask is_zero = v_eq(x, v_set(0));
    vmask is_limit = is_zero | is_infinite(x) | is_infinite(p);
    vmask has_nan = v_unordered(x, p);
    vmask is_invalid = v_lt(x, v_set(0)) & m_not(is_whole | is_limit | has_nan);
    vmask by_rule = is_limit | has_nan | is_invalid;
    vreal y = pow_from_parts(log_split_any(size), v_select(by_rule, v_set(0), bounded), fast);

    vmask is_one = v_eq(p, v_set(0)) | v_eq(x, v_set(1)) | (v_eq(size, v_set(1)) & is_limit);
    vmask grows = v_gt(size, v_set(1)) ^ v_lt(p, v_set(0));
    vreal limit = v_select(has_nan, v_set(NAN), zero_unless(grows, v_set(INFINITY)));
    y = v_select(by_rule & m_not(is_one), limit, y);
    vmask is_pole = is_zero & v_lt(p, v_set(0)) & m_not(is_infinite(p));
    y = v_select(is_pole, v_set(1), v_select(is_invalid, v_set(0), y));
    y /= one_unless(is_pole | is_invalid, 0);
    return v_flip_sign(y, (vuint)zero_unless(is_odd, x));
}

#endif
