/* In f32, tanh |x| is one of 16 short polynomials. In f64 they would be long, so there
 * tanh |x| = u / (u + 2), with u = e^(2 |x|) - 1. */
#ifndef WK_VMATH_TANH_H
#define WK_VMATH_TANH_H

#include "vmath/expm1.h"
#include "vmath/piecewise.h"

/* From here on, the result rounds to 1. */
static const real TANH_LIMIT = BY_PRECISION(10, 20);

/* For x from 0 to the limit. */
WK_INLINE vreal tanh_of_magnitude(vreal x, bool fast)
{
#if WK_BITS == 32
    vuint piece = (vuint)(x + TANH_OFFSET) >> (MANTISSA_BITS - 2);
    vreal d = x - V_LOOKUP(tanh_centres, piece);
    if (fast)
        return piecewise(d, piece, tanh_fast_rows, WK_LENGTH(tanh_fast_rows));
    return accurate_piecewise(d, piece, tanh_rows, WK_LENGTH(tanh_rows), tanh_low_rows);
#else
    expm1_parts p = expm1_split(x + x, fast);
    vreal s = v_scale_normal(p.power, p.k);
    if (fast) {
        vreal u = expm1_from_parts(p, s, fast);
        return u / (u + 2);
    }
    /* s - 1 is exact until u is too large for that to matter. Adding -0 costs nothing. */
    pair u = expm1_join(p, s, (pair){s - 1, v_set(-0.0F)});
    u = ordered_sum(u.high, u.low);
    pair divisor = exact_sum(u.high, v_set(2));
    return rounded(pair_quotient(u, (pair){divisor.high, divisor.low + u.low}));
#endif
}

WK_INLINE vmask tanh_is_special(vreal x)
{
    return is_nan(x);
}

WK_INLINE vreal tanh_ordinary(vreal x, bool fast)
{
    return v_flip_sign(tanh_of_magnitude(v_min(v_abs(x), v_set(TANH_LIMIT)), fast), (vuint)x);
}

WK_INLINE vreal tanh_general(vreal x, bool fast)
{
    return v_select(is_nan(x), x, tanh_ordinary(v_select(is_nan(x), v_set(1), x), fast));
}

#endif
