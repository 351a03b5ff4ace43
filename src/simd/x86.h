/* What AVX2 and AVX-512 spell alike. MM(add) is the intrinsic for this width and precision. */
#ifndef WK_SIMD_X86_H
#define WK_SIMD_X86_H

#include <immintrin.h>

#define V_HAS_FMA 1

WK_INLINE void v_stream(real *p, vreal x)
{
    MM(stream)(p, x);
}

WK_INLINE void v_stream_fence(void)
{
    _mm_sfence();
}

WK_INLINE vreal v_fma(vreal a, vreal b, vreal c)
{
    return MM(fmadd)(a, b, c);
}

WK_INLINE vreal v_fms(vreal a, vreal b, vreal c)
{
    return MM(fmsub)(a, b, c);
}

WK_INLINE vreal v_fnma(vreal a, vreal b, vreal c)
{
    return MM(fnmadd)(a, b, c);
}

WK_INLINE vreal v_min(vreal a, vreal b)
{
    return MM(min)(a, b);
}

WK_INLINE vreal v_max(vreal a, vreal b)
{
    return MM(max)(a, b);
}

WK_INLINE vreal v_sqrt(vreal x)
{
    return MM(sqrt)(x);
}

WK_INLINE vreal v_swap_pairs(vreal x)
{
    return MM(permute)(x, BY_PRECISION(0xB1, 0x55 >> (8 - LANES)));
}

WK_INLINE vreal v_even_twice(vreal x)
{
    return MM(permute)(x, BY_PRECISION(0xA0, 0));
}

WK_INLINE vreal v_odd_twice(vreal x)
{
    return MM(permute)(x, BY_PRECISION(0xF5, 0xFF >> (8 - LANES)));
}

#endif
