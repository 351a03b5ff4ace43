/* sqrt(a^2 + b^2). The 1-ULP class corrects the root by the remainder of the unrounded sum. */
#ifndef WK_VMATH_HYPOT_H
#define WK_VMATH_HYPOT_H

#include "vmath/sqrt.h"

/* For a larger magnitude between these, its square and that square's rounding error are normal. */
static const real HYPOT_LOWEST = BY_PRECISION(0x1p-35F, 0x1p-450);
static const real HYPOT_HIGHEST = BY_PRECISION(0x1p60F, 0x1p500);

WK_INLINE vreal hypot_of(magnitudes m, bool fast)
{
    /* A square below this makes no difference, and would be subnormal. */
    const real least = BY_PRECISION(0x1p-62F, 0x1p-510);
    vreal sum = v_fma(m.large, m.large, v_fma(m.small, m.small, v_set(least * least)));
    if (fast)
        return sqrt_nearly(sum);
    vreal root = v_sqrt(sum), small = (vreal)v_max_int((vint)m.small, (vint)v_set(least));
    pair square = exact_product(root, root);
    vreal remainder = fused(small, small, fused(m.large, m.large, -square.high)) - square.low;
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

/* Scales both magnitudes into range. As in C, infinity wins over NaN. */
WK_INLINE vreal hypot_general(vreal a, vreal b, bool fast)
{
    magnitudes m = sort_magnitudes(a, b);
    vmask is_edge = v_is_not_positive_finite(m.large);
    vreal edge = v_select(v_eq(m.small, v_set(INFINITY)), m.small, m.large);
    m.small = v_select(is_edge, v_set(1), m.small);
    m.large = v_select(is_edge, v_set(1), m.large);
    vreal k = octaves_into(m.large, HYPOT_LOWEST, HYPOT_HIGHEST, BY_PRECISION(94, 700));
    m.small = v_ldexp(m.small, k);
    m.large = v_ldexp(m.large, k);
    return v_select(is_edge, edge, v_ldexp(hypot_of(m, fast), -k));
}

#endif
