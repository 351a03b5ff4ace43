/* From a guess y, 1 / sqrt x = y / sqrt(1 - e), with e = 1 - x y^2, which is a short series. */
#ifndef WK_VMATH_RSQRT_H
#define WK_VMATH_RSQRT_H

#include "vmath/coefficients/root.h"

/* Between these, the squares of roots and their rounding errors are normal. */
static const real ROOT_LOWEST = BY_PRECISION(0x1p-70F, 0x1p-900);
static const real ROOT_HIGHEST = BY_PRECISION(0x1p120F, 0x1p900);

/* Its square, or the inverse of that, brings any other number between them. */
static const real ROOT_SCALE = BY_PRECISION(0x1p40F, 0x1p100);

/* value / sqrt(1 - e), for |e| < 2^-13 */
WK_INLINE vreal root_step(vreal value, vreal e)
{
    return v_fma(value * e, polynomial(e, &root_step_series), value);
}

/* value / sqrt(root y), for an estimate y of 1 / sqrt x and root = x y. In f32 the series is just
 * 1/2, which is cheaper to take off an exponent. */
WK_INLINE vreal estimate_step(vreal value, vreal root, vreal y)
{
    if (WK_BITS == 32)
        return v_fma(value, v_fnma(root, halved(y), v_set(0.5F)), value);
    return root_step(value, v_fnma(root, y, v_set(1)));
}

typedef struct {
    vreal x, y;
} root_guess;

WK_INLINE vtest rsqrt_special(vreal x)
{
    return t_outside(x, ROOT_LOWEST, ROOT_HIGHEST);
}

/* The hardware's guess differs between instruction sets, so this makes one from the bits of x. */
WK_INLINE root_guess rsqrt_reduce(vreal x, bool fast)
{
    (void)fast;
    vreal rough = (vreal)(bits_of(ROOT_MAGIC) - ((vuint)x >> 1));
    vreal distance = v_fms(x * rough, rough, v_set(ROOT_VERTEX));
    return (root_guess){x, rough * v_fma(distance, distance, v_set(ROOT_AT_VERTEX))};
}

WK_INLINE vreal rsqrt_finish(root_guess g, bool fast)
{
    (void)fast;
    if (WK_BITS == 32)
        return v_fma(g.y, fused(-halved(g.x), g.y * g.y, v_set(0.5F)), g.y);
    return root_step(g.y, fused(-g.x, g.y * g.y, v_set(1)));
}

WK_INLINE vreal rsqrt_general(vreal x, bool fast)
{
#if V_SPLITS_ANY_NUMBER
    vreal y = v_root_scale(rsqrt_finish(rsqrt_reduce(v_root_mantissa(x), fast), fast), x);
#else
    vreal scale = scale_into(x, ROOT_LOWEST, ROOT_HIGHEST, ROOT_SCALE);
    vreal safe = v_select(v_is_not_positive_finite(x), v_set(1), x);
    vreal y = rsqrt_finish(rsqrt_reduce(v_tiny_product(safe, scale * scale), fast), fast) * scale;
#endif
    return v_fix_edges(y, x, LIKE_RSQRT);
}

#if V_HAS_ROOT_ESTIMATE
/* The fast class, for any x. */
WK_INLINE root_guess estimated_rsqrt_reduce(vreal x, bool fast)
{
    (void)fast;
    return (root_guess){x, v_root_estimate(x)};
}

WK_INLINE vreal estimated_rsqrt_finish(root_guess g, bool fast)
{
    (void)fast;
    return v_fix_edges(estimate_step(g.y, v_quiet_product(g.x, g.y), g.y), g.x, LIKE_RSQRT);
}
#endif

#endif
