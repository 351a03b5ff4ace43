/* The 1-ULP class: tan(a + r) = (sin a + cos a tan r) / (cos a - sin a tan r), for a tabulated a.
 * The fast class: a rational function within a quadrant, turned upside down in the odd ones. */
#ifndef WK_VMATH_TAN_H
#define WK_VMATH_TAN_H

#include "vmath/sincos.h"

WK_INLINE vreal tan_from_table(angle a)
{
    vreal r = a.r.high, square = series_square(r);
    pair t = ordered_sum(r, v_fma(r * square, polynomial(square, &tan_step_series), a.r.low));
    pair sine = table_sine(a), cosine = table_cosine(a);
    return rounded(
        pair_quotient(along_tangent(sine, cosine, t), along_tangent(cosine, negated(sine), t)));
}

WK_INLINE vreal tan_from_quadrant(angle a)
{
    vreal numerator = odd_series(a.r.high, &tan_numerator_series);
    vreal denominator = even_series(a.r.high, &tan_denominator_series);
    vmask is_odd = v_is_odd(a.steps);
    return v_select(is_odd, -denominator, numerator) / v_select(is_odd, numerator, denominator);
}

/* Given the reduction of |x|. */
WK_INLINE vreal tan_of(angle a, vreal x, bool fast)
{
    return v_flip_sign(fast ? tan_from_quadrant(a) : tan_from_table(a), (vuint)x);
}

/* Below the nudge, tan x rounds to x, and the division would be slow. */
WK_INLINE vtest tan_special(vreal x)
{
    return t_outside(v_abs(x), NUDGE, ANGLE_LIMIT);
}

WK_INLINE vreal tan_ordinary(vreal x, bool fast)
{
    if (fast)
        return tan_from_quadrant(reduce_moderate(x, QUADRANTS));
    return tan_of(reduce_moderate(v_abs(x), SIXTEENTHS), x, fast);
}

WK_INLINE vreal tan_general(vreal x, bool fast)
{
    vmask is_tiny = v_is_above(v_set(NUDGE), v_abs(x));
    angle a = reduce_any(v_select(is_tiny, v_set(1), v_abs(x)), sincos_grid(fast));
    return v_select(is_tiny, x, tan_of(a, x, fast));
}

#endif
