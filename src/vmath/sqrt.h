/* The square root instruction is slow beside AVX-512's multipliers, so there Newton's method
 * refines an estimate. Markstein's last step, from the exact remainder, rounds it correctly. */
#ifndef WK_VMATH_SQRT_H
#define WK_VMATH_SQRT_H

#include "vmath/rsqrt.h"

/* Within 2 ULP, for a positive and finite x. */
WK_INLINE vreal sqrt_nearly(vreal x)
{
#if V_HAS_ROOT_ESTIMATE
    vreal y = v_root_estimate(x), root = v_quiet_product(x, y);
    return estimate_step(root, root, y);
#else
    return v_sqrt(x);
#endif
}

/* The fast class, and both where the instruction is the best way. */
WK_INLINE vreal sqrt_of_any(vreal x, bool fast)
{
    return fast && V_HAS_ROOT_ESTIMATE ? v_fix_edges(sqrt_nearly(x), x, LIKE_SQRT) : v_sqrt(x);
}

#if V_HAS_ROOT_ESTIMATE

WK_INLINE vtest sqrt_special(vreal x)
{
    return t_outside(x, ROOT_LOWEST, INFINITY);
}

WK_INLINE vreal sqrt_ordinary(vreal x, bool fast)
{
    vreal y = v_root_estimate(x), root = x * y, half_inverse = halved(y);
    UNROLL
    for (int step = 0; step < BY_PRECISION(1, 2); step++) {
        vreal e = v_fnma(root, half_inverse, v_set(0.5F));
        root = v_fma(root, e, root);
        half_inverse = v_fma(half_inverse, e, half_inverse);
    }
    return fast ? sqrt_of_any(x, fast) : v_fma(v_fnma(root, root, x), half_inverse, root);
}

WK_INLINE vreal sqrt_general(vreal x, bool fast)
{
    vreal k = zero_unless(v_is_above(v_set(ROOT_LOWEST), v_abs(x)), v_set(BY_PRECISION(40, 100)));
    return v_ldexp(sqrt_of_any(v_ldexp(x, k + k), fast), -k);
}

#endif
#endif
