/* Up to 1/2, asin x is a series. Above, asin x = pi/2 - 2 asin s, with s = sqrt((1 - x) / 2). */
#ifndef WK_VMATH_ASIN_H
#define WK_VMATH_ASIN_H

#include "vmath/coefficients/arc.h"

/* asin |x| where |x| is small, and asin s elsewhere. */
typedef struct {
    vmask is_small;
    pair angle; /* the fast class has no low part */
} arc;

/* Above 1, the square root makes the NaN and raises its flag. */
WK_INLINE arc asin_of_reduced(vreal x, bool fast)
{
    vreal size = v_at_most(v_abs(x), v_set(2));
    vmask is_small = v_lt(size, v_set(0.5F));
    vreal rest = v_fnma(size, v_set(0.5F), v_set(0.5F)), root = v_sqrt(rest);
    vreal square = v_at_most(series_square(size), rest), s = v_at_most(root, size);
    vreal terms = polynomial(square, fast ? &asin_fast_series : &asin_series);
    if (fast)
        return (arc){is_small, {v_fma(s, square * terms, s), v_set(0)}};
    vreal cube = zero_unless(v_gt(size, v_set(NUDGE)), s) * square; /* never subnormal */
    vreal root_error = fused(-root, root, rest) * halved(rough_inverse(root));
    return (arc){is_small, {s, v_fma(cube, terms, v_select(is_small, v_set(0), root_error))}};
}

/* quarter_turns pi/2 + factor angle, where the factor is 1 or 2 with either sign. */
WK_INLINE vreal arc_from(vreal quarter_turns, vreal factor, pair angle, bool fast)
{
    if (fast)
        return v_fma(factor, angle.high, quarter_turns * QUARTER_TURN);
    vreal base = quarter_turns * QUARTER_TURN_HIGH, high = v_fma(factor, angle.high, base);
    vreal low =
        v_fma(quarter_turns, v_set(QUARTER_TURN_LOW), v_fma(factor, angle.high, base - high));
    return high + v_fma(factor, angle.low, low);
}

WK_INLINE vreal asin_of_any(vreal x, bool fast)
{
    arc a = asin_of_reduced(x, fast);
    vreal large = arc_from(v_set(1), v_set(-2), a.angle, fast);
    vreal small = fast ? a.angle.high : rounded(a.angle);
    return v_flip_sign(v_select(a.is_small, small, large), (vuint)x);
}

#endif
