/* sqrt(a^2 + b^2). The 1-ULP class corrects the root by the remainder of the unrounded sum. */
#ifndef WK_VMATH_HYPOT_H
#define WK_VMATH_HYPOT_H

#include "vmath/sqrt.h"

/* For a larger magnitude between these, its square and that square's rounding error are normal.
 * The general form must not scale those near the lower limit: see hypot_scales. */
static const real HYPOT_LOWEST = BY_PRECISION(0x1p-30F, 0x1p-254);
static const real HYPOT_HIGHEST = BY_PRECISION(0x1p60F, 0x1p500);

/* A square below this one's makes no difference, and would be subnormal. */
static const real HYPOT_LEAST = BY_PRECISION(0x1p-62F, 0x1p-510);

typedef struct {
    vreal power;  /* a^2 + b^2, for the fast class */
    magnitudes m; /* and these for the other */
    vreal root;
} hypot_parts;

WK_INLINE vreal sum_of_squares(vreal a, vreal b)
{
    return v_fma(a, a, v_fma(b, b, v_set(HYPOT_LEAST * HYPOT_LEAST)));
}

/* NaN runs through either form. */
WK_INLINE vtest hypot_special(vreal a, vreal b)
{
    return t_larger_outside(a, b, HYPOT_LOWEST, HYPOT_HIGHEST);
}

WK_INLINE hypot_parts hypot_of_sorted(magnitudes m)
{
    return (hypot_parts){.m = m, .root = v_sqrt(sum_of_squares(m.large, m.small))};
}

WK_INLINE hypot_parts hypot_reduce(vreal a, vreal b, bool fast)
{
    return fast ? (hypot_parts){.power = sum_of_squares(a, b)}
                : hypot_of_sorted(sort_magnitudes(a, b));
}

WK_INLINE vreal hypot_finish(hypot_parts p, bool fast)
{
    if (fast)
        return sqrt_nearly(p.power);
    pair square = exact_product(p.root, p.root);
    vreal excess = fused(p.m.large, p.m.large, -square.high);
    vreal small = (vreal)v_max_int((vint)p.m.small, (vint)v_set(HYPOT_LEAST));
    return v_fma(fused(small, small, excess) - square.low, halved(rough_inverse(p.root)), p.root);
}

WK_INLINE vreal hypot_ordinary(vreal a, vreal b, bool fast)
{
    return hypot_finish(hypot_reduce(a, b, fast), fast);
}

/* Keeps infinity out of the remainder, where it would raise a flag. */
WK_INLINE magnitudes hypot_bounded(magnitudes m)
{
    m.small = (vreal)v_min_int((vint)m.small, (vint)v_set(HYPOT_HIGHEST));
    m.large = v_at_most(m.large, v_set(HYPOT_HIGHEST));
    return m;
}

/* Scales both sides into range. As in C, infinity wins over NaN. */
WK_INLINE vreal hypot_general(vreal a, vreal b, bool fast)
{
    vreal large = v_larger_magnitude(a, b);
    vreal scale = V_LOOKUP(hypot_scales, ((vuint)large - 1) >> (WK_BITS - 4));
    a = v_tiny_product(a, scale);
    b = v_tiny_product(b, scale);
    hypot_parts p =
        fast ? hypot_reduce(a, b, fast) : hypot_of_sorted(hypot_bounded(sort_magnitudes(a, b)));
    vreal root = v_keep_infinity(hypot_finish(p, fast), large);
    vreal inverse_scale = (vreal)(2 * bits_of(1) - (vuint)scale);
    return v_tiny_product(root, inverse_scale);
}

#endif
