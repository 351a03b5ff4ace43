/* sqrt(a^2 + b^2). The 1-ULP class corrects the root by the remainder of the unrounded sum. */
#ifndef WK_VMATH_HYPOT_H
#define WK_VMATH_HYPOT_H

#include "vmath/sqrt.h"

/* For a larger magnitude between these, its square and that square's rounding error are normal. */
static const real HYPOT_LOWEST = BY_PRECISION(0x1p-35F, 0x1p-450);
static const real HYPOT_HIGHEST = BY_PRECISION(0x1p60F, 0x1p500);

/* A square below this one's makes no difference, and would be subnormal. */
static const real HYPOT_LEAST = BY_PRECISION(0x1p-62F, 0x1p-510);

WK_INLINE vreal sum_of_squares(vreal a, vreal b, vreal least_square)
{
    return v_fma(a, a, v_fma(b, b, least_square));
}

WK_INLINE vreal hypot_closely(magnitudes m)
{
    vreal root = v_sqrt(sum_of_squares(m.large, m.small, v_set(HYPOT_LEAST * HYPOT_LEAST)));
    vreal small = (vreal)v_max_int((vint)m.small, (vint)v_set(HYPOT_LEAST));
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
    if (fast)
        return sqrt_nearly(sum_of_squares(a, b, v_set(HYPOT_LEAST * HYPOT_LEAST)));
    return hypot_closely(sort_magnitudes(a, b));
}

WK_INLINE vreal hypot_octaves(vreal large)
{
    return octaves_into(large, HYPOT_LOWEST, HYPOT_HIGHEST, BY_PRECISION(94, 700));
}

/* The parts of the fast class, which needs no order and lets NaN run through its sum. */
WK_INLINE vtest unsorted_hypot_special(vreal a, vreal b)
{
    return t_outside(v_larger_magnitude(a, b), HYPOT_LOWEST, HYPOT_HIGHEST);
}

WK_INLINE vreal unsorted_hypot_ordinary(vreal a, vreal b, bool fast)
{
    return hypot_ordinary(a, b, fast);
}

WK_INLINE vreal unsorted_hypot_general(vreal a, vreal b, bool fast)
{
    vreal large = v_larger_magnitude(a, b), k = hypot_octaves(large);
    vreal least_square = zero_unless(v_is_above(large, v_set(0)), v_set(HYPOT_LEAST * HYPOT_LEAST));
    vreal root = sqrt_of_any(sum_of_squares(v_ldexp(a, k), v_ldexp(b, k), least_square), fast);
    return v_select(v_eq(large, v_set(INFINITY)), v_set(INFINITY), v_ldexp(root, -k));
}

/* Scales both magnitudes into range. As in C, infinity wins over NaN. */
WK_INLINE vreal hypot_general(vreal a, vreal b, bool fast)
{
    if (fast)
        return unsorted_hypot_general(a, b, fast);
    magnitudes m = sort_magnitudes(a, b);
    vmask is_edge = v_is_not_positive_finite(m.large);
    vreal edge = v_select(v_eq(m.small, v_set(INFINITY)), m.small, m.large);
    m.small = v_select(is_edge, v_set(1), m.small);
    m.large = v_select(is_edge, v_set(1), m.large);
    vreal k = hypot_octaves(m.large);
    m.small = v_ldexp(m.small, k);
    m.large = v_ldexp(m.large, k);
    return v_select(is_edge, edge, v_ldexp(hypot_closely(m), -k));
}

#endif
