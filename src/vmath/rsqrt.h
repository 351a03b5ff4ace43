/* From a guess y, 1 / sqrt x = y / sqrt(1 - e), with e = 1 - x y^2, which is a short series. */
#ifndef WK_VMATH_RSQRT_H
#define WK_VMATH_RSQRT_H

#include "vmath/coefficients/root.h"

/* Between these, the squares of roots and their rounding errors are normal. */
static const real ROOT_LOWEST = BY_PRECISION(0x1p-70F, 0x1p-900);
static const real ROOT_HIGHEST = BY_PRECISION(0x1p120F, 0x1p900);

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

/* The hardware's guess differs between instruction sets, so this makes one from the bits of x. */
WK_INLINE vreal rsqrt_of_moderate(vreal x)
{
    vuint half_bits = (vuint)x >> 1;
    vreal rough = (vreal)(bits_of(ROOT_MAGIC) - half_bits);
    vreal y = halved(rough) * monic_polynomial(x * rough * rough, &root_guess_series);
    if (WK_BITS == 32)
        return v_fma(y, fused(-halved(x), y * y, v_set(0.5F)), y);
    return root_step(y, fused(-x, y * y, v_set(1)));
}

#if V_HAS_ROOT_ESTIMATE
/* The fast class. */
WK_INLINE vreal estimated_rsqrt_of_any(vreal x, bool fast)
{
    (void)fast;
    vreal y = v_root_estimate(x);
    return v_fix_edges(estimate_step(y, v_quiet_product(x, y), y), x, LIKE_RSQRT);
}
#endif

WK_INLINE vtest rsqrt_special(vreal x)
{
    return t_outside(x, ROOT_LOWEST, ROOT_HIGHEST);
}

WK_INLINE vreal rsqrt_ordinary(vreal x, bool fast)
{
    (void)fast;
    return rsqrt_of_moderate(x);
}

WK_INLINE vreal rsqrt_general(vreal x, bool fast)
{
#if V_SPLITS_ANY_NUMBER
    return v_fix_edges(v_root_scale(rsqrt_ordinary(v_root_mantissa(x), fast), x), x, LIKE_RSQRT);
#else
    vreal k = octaves_into(x, ROOT_LOWEST, ROOT_HIGHEST, BY_PRECISION(40, 100));
    vreal moderate = v_ldexp(v_select(v_is_not_positive_finite(x), v_set(1), x), k + k);
    return v_fix_edges(v_ldexp(rsqrt_ordinary(moderate, fast), k), x, LIKE_RSQRT);
#endif
}

#endif
