/* sqrt(a^2 + b^2). The 1-ULP class corrects the root by the remainder of the unrounded sum. */
#ifndef WK_VMATH_HYPOT_H
#define WK_VMATH_HYPOT_H

#include "vmath/sqrt.h"

/* For a larger magnitude between these, its square and that square's rounding error are normal. */
static const real HYPOT_LOWEST = BY_PRECISION(0x1p-35F, 0x1p-450);
static const real HYPOT_HIGHEST = BY_PRECISION(0x1p60F, 0x1p500);

WK_INLINE vreal hypot_of(magnitudes m, bool fast)
{
    vreal sum = v_fma(m.large, m.large, m.small * m.small);
    if (fast)
        return sqrt_nearly(sum);
    vreal root = v_sqrt(sum);
    pair square = exact_product(root, root);
    vreal remainder = fused(m.small, m.small, fused(m.large, m.large, -square.high)) - square.low;
    return v_fma(remainder, halved(rough_inverse(root)), root);
}

WK_INLINE vtest hypot_special(vreal a, vreal b)
{
    return t_outside(sort_magnitudes(a, b).large, HYPOT_LOWEST, HYPOT_HIGHEST);
}

WK_INLINE vreal hypot_ordinary(vreal a, vreal b, bool fast)
{
    return hypot_of(sort_magnitudes(a, b), fast);
}

/* Scales both magnitudes into range. Zero, infinity and NaN come back through the last factor;
 * as in C, infinity wins over NaN. */
WK_INLINE vreal hypot_general(vreal a, vreal b, bool fast)
{
    const real up = BY_PRECISION(0x1p90F, 0x1p700);
    magnitudes m = sort_magnitudes(a, b);
    vreal scale = v_select(v_lt(m.large, v_set(HYPOT_LOWEST)), v_set(up),
                           one_unless(v_ge(m.large, v_set(HYPOT_HIGHEST)), 1 / up));
    vmask is_edge = v_is_not_positive_finite(m.large);
    vreal edge = v_select(v_eq(m.small, v_set(INFINITY)), m.small, m.large);
    vreal unscale = v_select(is_edge, edge, (vreal)(2 * bits_of(1) - (vuint)scale));
    m.small = v_select(is_edge, v_set(0), m.small) * scale;
    m.large = v_select(is_edge, v_set(1), m.large * scale);
    return hypot_of(m, fast) * unscale;
}

#endif
