/* Any CPU: plain C, which the compiler maps to whatever vectors it has. Included by simd.h. */
#ifndef WK_SIMD_PORTABLE_H
#define WK_SIMD_PORTABLE_H

#include "simd/narrow.h"

/* A fused multiply-add in software takes over 100 ns. */
#define V_HAS_FMA 0

WK_INLINE vreal v_fma(vreal a, vreal b, vreal c)
{
    return a * b + c;
}

WK_INLINE vreal v_fms(vreal a, vreal b, vreal c)
{
    return a * b - c;
}

WK_INLINE vreal v_fnma(vreal a, vreal b, vreal c)
{
    return c - a * b;
}

WK_INLINE vreal v_min(vreal a, vreal b)
{
    return v_select(a < b, a, b);
}

WK_INLINE vreal v_max(vreal a, vreal b)
{
    return v_select(a > b, a, b);
}

WK_INLINE vreal v_sqrt(vreal x)
{
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        x[lane] = BY_PRECISION(__builtin_sqrtf, __builtin_sqrt)(x[lane]);
    return x;
}

WK_INLINE vreal v_round(vreal x)
{
    /* From here up, every number is whole; adding it drops a smaller one's fraction. */
    vreal whole = v_set(BY_PRECISION(0x1p23F, 0x1p52));
    vreal shift = v_select(v_lt(v_abs(x), whole), whole, v_set(0));
    return (vreal)((vuint)v_abs((v_abs(x) + shift) - shift) | v_sign_bit(x));
}

WK_INLINE vreal v_floor(vreal x)
{
    vreal nearest = v_round(x);
    return nearest - v_select(v_lt(x, nearest), v_set(1), v_set(0));
}

WK_INLINE vreal v_trunc(vreal x)
{
    return (vreal)((vuint)v_abs(v_floor(v_abs(x))) | v_sign_bit(x));
}

#endif
