/* The 1-ULP class turns a tabulated point (cos a, sin a) through the small remainder r.
 * The fast class has no table: it evaluates both series within a quadrant, and swaps them. */
#ifndef WK_VMATH_SINCOS_H
#define WK_VMATH_SINCOS_H

#include "vmath/angle.h"

typedef struct {
    vreal sine, cosine;
} sine_and_cosine;

WK_INLINE pair table_sine(angle a)
{
    return (pair){V_LOOKUP(sine_high, a.steps), V_LOOKUP(sine_low, a.steps)};
}

WK_INLINE pair table_cosine(angle a)
{
    return (pair){V_LOOKUP(cosine_high, a.steps), V_LOOKUP(cosine_low, a.steps)};
}

WK_INLINE pair negated(pair x)
{
    return (pair){-x.high, -x.low};
}

/* value + slope t */
WK_INLINE pair along_tangent(pair value, pair slope, pair t)
{
    pair lead = product_plus(slope.high, t.high, value.high);
    vreal low = v_fma(slope.low, t.high, value.low) + lead.low;
    return (pair){lead.high, v_fma(slope.high, t.low, low)};
}

/* value cos r + slope sin r */
WK_INLINE vreal turned(pair value, pair slope, pair sin_r, vreal cos_r_less_one)
{
    pair y = along_tangent(value, slope, sin_r);
    return y.high + v_fma(value.high, cos_r_less_one, y.low);
}

/* Here and below, `a` is the reduction of |x|, and `sign` holds the sign bit of x. */
WK_INLINE sine_and_cosine sincos_from_table(angle a, vuint sign)
{
    vreal r = a.r.high, square = series_square(r);
    pair sin_r = {r, v_fma(r * square, polynomial(square, &sin_step_series), a.r.low)};
    vreal cos_r_less_one = square * polynomial(square, &cos_step_series);
    pair sine = table_sine(a), cosine = table_cosine(a);
    vuint flip = half_turn_sign(a.steps, SIXTEENTHS);
    return (sine_and_cosine){
        v_flip_sign(turned(sine, cosine, sin_r, cos_r_less_one), flip ^ sign),
        v_flip_sign(turned(cosine, negated(sine), sin_r, cos_r_less_one), flip)};
}

/* r + r^3 s(r^2), for a negative series. Adding zero to the cube keeps the sign of a zero r. */
WK_INLINE vreal odd_series(vreal r, const series *s)
{
    vreal square = series_square(r);
    return v_fma(v_fma(r, square, v_set(0)), careful_polynomial(square, s), r);
}

/* 1 + r^2 s(r^2) */
WK_INLINE vreal even_series(vreal r, const series *s)
{
    vreal square = series_square(r);
    return v_fma(square, polynomial(square, s), v_set(1));
}

/* (-1)^steps sin r, for |r| <= pi/2. Rounding must not lift it past 1. Not for NaN. */
WK_INLINE vreal sine_in_half_turn(angle a, vuint sign)
{
    vreal sine = v_cap(odd_series(a.r.high, &sin_quadrant_series), v_set(1));
    return v_flip_sign(sine, sign ^ a.steps << (WK_BITS - 1));
}

WK_INLINE vreal sine_in_half_turn_or_nan(angle a, vuint sign)
{
    vmask lost = is_nan(a.r.high);
    a.r.high = v_select(lost, v_set(1), a.r.high);
    return v_select(lost, v_set(NAN), sine_in_half_turn(a, sign));
}

WK_INLINE sine_and_cosine sincos_from_quadrant(angle a, vuint sign)
{
    vreal sine = odd_series(a.r.high, &sin_octant_series);
    vreal cosine = even_series(a.r.high, &cos_octant_series);
    vmask is_odd = v_is_odd(a.steps);
    vuint flip = half_turn_sign(a.steps, QUADRANTS);
    return (sine_and_cosine){v_flip_sign(v_select(is_odd, cosine, sine), flip ^ sign),
                             v_flip_sign(v_select(is_odd, -sine, cosine), flip)};
}

WK_INLINE angle_grid sincos_grid(bool fast)
{
    return fast ? QUADRANTS : SIXTEENTHS;
}

WK_INLINE sine_and_cosine sincos_of(angle a, vreal x, bool fast)
{
    return fast ? sincos_from_quadrant(a, (vuint)x) : sincos_from_table(a, (vuint)x);
}

WK_INLINE vtest sincos_special(vreal x)
{
    return angle_special(x);
}

WK_INLINE sine_and_cosine sincos_ordinary(vreal x, bool fast)
{
    if (fast) /* its series keep the sign of x by themselves */
        return sincos_from_quadrant(reduce_moderate(x, QUADRANTS), (vuint){0});
    return sincos_from_table(reduce_moderate(v_abs(x), SIXTEENTHS), (vuint)x);
}

WK_INLINE sine_and_cosine sincos_general(vreal x, bool fast)
{
    return sincos_of(reduce_any(v_abs(x), sincos_grid(fast)), x, fast);
}

#endif
