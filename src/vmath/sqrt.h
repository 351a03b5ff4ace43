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
    return root_step(root, v_fnma(root, y, v_set(1)));
#else
    return v_sqrt(x);
#endif
}

WK_INLINE vmask sqrt_is_special(vreal x)
{
    return v_is_outside(x, ROOT_LOWEST, INFINITY);
}

/* In the fast class, or without the hardware's estimate, this takes any input. */
WK_INLINE vreal sqrt_ordinary(vreal x, bool fast)
{
#if V_HAS_ROOT_ESTIMATE
    if (fast)
        return v_fix_edges(sqrt_nearly(x), x, LIKE_SQRT);
    vreal y = v_root_estimate(x), root = x * y, half_inverse = halved(y);
    UNROLL
    for (int step = 0; step < BY_PRECISION(1, 2); step++) {
        vreal e = v_fnma(root, half_inverse, v_set(0.5F));
        root = v_fma(root, e, root);
        half_inverse = v_fma(half_inverse, e, half_inverse);
    }
    return v_fma(v_fnma(root, root, x), half_inverse, root);
#else
    (void)fast;
    return v_sqrt(x);
#endif
}

WK_INLINE vreal sqrt_general(vreal x, bool fast)
{
    return fast ? sqrt_ordinary(x, fast) : v_sqrt(x);
}

#endif
