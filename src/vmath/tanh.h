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
    vreal d = (x + NUDGE) - V_LOOKUP(tanh_centres, piece);
    if (fast)
        return piecewise(d, piece, tanh_fast_rows, WK_LENGTH(tanh_fast_rows));
    return accurate_piecewise(d, piece, tanh_rows, WK_LENGTH(tanh_rows), tanh_low_rows, 0);
#else
    expm1_parts p = expm1_split(x + (x + NUDGE), v_set(1));
    if (fast)
        return expm1_roughly(p) / (expm1_roughly(p) + 2);
    /* s - 1 is exact until u is too large for that to matter. Adding -0 costs nothing. */
    pair u = expm1_closely(p, (pair){p.s - 1, v_set(-0.0F)});
    u = ordered_sum(u.high, u.low);
    pair divisor = exact_sum(u.high, v_set(2));
    return rounded(pair_quotient(u, (pair){divisor.high, divisor.low + u.low}));
#endif
}

/* In f64, the bits of a NaN must not reach an exponent. */
WK_INLINE vreal tanh_of_any(vreal x, bool fast)
{
    if (WK_BITS == 32)
        return v_cap(x, tanh_of_magnitude(v_at_most(v_abs(x), v_set(TANH_LIMIT)), fast));
    vreal size = (vreal)v_min_int((vint)v_abs(x), (vint)v_set(TANH_LIMIT));
    return v_select(is_nan(x), x, v_cap(x, tanh_of_magnitude(size, fast)));
}

#endif
