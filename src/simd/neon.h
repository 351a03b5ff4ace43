/* NEON on AArch64. Included by simd.h. */
#ifndef WK_SIMD_NEON_H
#define WK_SIMD_NEON_H

#include <arm_neon.h>

#include "simd/narrow.h"

#define V_HAS_FMA 1
#define NEON(op) BY_PRECISION(op##q_f32, op##q_f64)

WK_INLINE vreal v_fma(vreal a, vreal b, vreal c)
{
    return NEON(vfma)(c, a, b);
}

WK_INLINE vreal v_fms(vreal a, vreal b, vreal c)
{
    return NEON(vfma)(-c, a, b);
}

WK_INLINE vreal v_fnma(vreal a, vreal b, vreal c)
{
    return NEON(vfms)(c, a, b);
}

WK_INLINE vreal v_min(vreal a, vreal b)
{
    return NEON(vmin)(a, b);
}

WK_INLINE vreal v_max(vreal a, vreal b)
{
    return NEON(vmax)(a, b);
}

WK_INLINE vreal v_sqrt(vreal x)
{
    return NEON(vsqrt)(x);
}

WK_INLINE vreal v_round(vreal x)
{
    return NEON(vrndn)(x);
}

WK_INLINE vreal v_trunc(vreal x)
{
    return NEON(vrnd)(x);
}

WK_INLINE vreal v_floor(vreal x)
{
    return NEON(vrndm)(x);
}

#endif
