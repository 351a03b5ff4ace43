/* For 0 <= a <= b and a tabulated slope c near a / b, atan(a / b) = atan c + atan t, with
 * t = (a - c b) / (b + c a). The slope is chosen from the bits of a and b, so that t is the only
 * quotient. Reflections about the axes and the diagonal give the other octants. */
#ifndef WK_VMATH_ATAN2_H
#define WK_VMATH_ATAN2_H

#include "vmath/coefficients/arc.h"

/* For a larger magnitude between these, t and its rounding error are safe to work out. */
static const real ATAN2_LOWEST = BY_PRECISION(0x1p-80F, 0x1p-900);
static const real ATAN2_HIGHEST = BY_PRECISION(0x1p120F, 0x1p1000);

/* The difference of the bits is a rough logarithm of the ratio. It is rounded to quarter octaves.
 */
WK_INLINE vuint atan2_slope_index(magnitudes m)
{
    const int shift = MANTISSA_BITS - 2;
    vint offset = (vint)m.small - (vint)m.large + ((ireal)31 << (shift - 1));
    return (vuint)v_max_int(offset, v_set_int(0)) >> shift;
}

/* base + atan(rise / run), for a small quotient. The fast class ignores the low parts. */
WK_INLINE vreal atan_from(pair base, vreal rise, pair run, const series *s, bool fast)
{
    vreal t = rise / run.high, square = series_square(t), terms = polynomial(square, s);
    pair lead = ordered_sum(base.high, t);
    if (fast)
        return v_fma(t * square, terms, lead.high);
    vreal remainder = v_fnma(t, run.low, fused(-t, run.high, rise));
    /* Dekker's product loses bits to underflow. So small a rise means that t is the whole result.
     */
    if (!V_HAS_FMA && WK_BITS == 64)
        remainder = zero_unless(v_gt(v_abs(rise), v_set((real)0x1p-960)), remainder);
    vreal low = v_fma(remainder, rough_inverse(run.high), base.low) + lead.low;
    return lead.high + v_fma(t * square, terms, low);
}

/* atan(small / large) - quarter_turns pi/2 */
WK_INLINE vreal atan_less_turns(magnitudes m, vreal quarter_turns, bool fast)
{
    vuint index = atan2_slope_index(m);
    vreal slope = V_LOOKUP(atan2_slopes, index);
    pair base = {
        fast ? v_fnma(quarter_turns, v_set(QUARTER_TURN), V_LOOKUP(atan2_angles, index))
             : v_fnma(quarter_turns, v_set(QUARTER_TURN_HIGH), V_LOOKUP(atan2_angles_high, index)),
        v_fnma(quarter_turns, v_set(QUARTER_TURN_LOW), V_LOOKUP(atan2_angles_low, index))};
    return atan_from(base, fused(-slope, m.large, m.small), product_plus(slope, m.small, m.large),
                     &atan2_series, fast);
}

WK_INLINE vreal atan2_of(magnitudes m, vreal y, vreal x, bool fast)
{
    vreal side = v_copy_sign(v_set(1), x);
    return v_copy_sign(atan_less_turns(m, v_select(m.first_is_large, side, 1 - side), fast), y);
}

WK_INLINE vtest atan2_special(vreal y, vreal x)
{
    return t_outside(sort_magnitudes(y, x).large, ATAN2_LOWEST, ATAN2_HIGHEST);
}

WK_INLINE vreal atan2_ordinary(vreal y, vreal x, bool fast)
{
    return atan2_of(sort_magnitudes(y, x), y, x, fast);
}

/* Scales both magnitudes into range. Infinities, and a pair of zeros, become 0 or 1 over 1. */
WK_INLINE vreal atan2_general(vreal y, vreal x, bool fast)
{
    magnitudes m = sort_magnitudes(y, x);
    vreal k = octaves_into(m.large, ATAN2_LOWEST, ATAN2_HIGHEST, BY_PRECISION(70, 200));
    vmask is_limit = v_eq(m.large, v_set(INFINITY)) | v_eq(m.large, v_set(0));
    vreal limit_ratio = zero_unless(v_eq(m.small, v_set(INFINITY)), v_set(1));
    m.small = v_select(is_limit | is_nan(m.large), limit_ratio, v_ldexp(m.small, k));
    m.large = v_select(is_limit, v_set(1), v_ldexp(m.large, k));
    return atan2_of(m, y, x, fast);
}

#endif
