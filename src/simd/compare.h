/* Comparisons that treat NaN alike on every instruction set, and a test of bits. */
#ifndef WK_SIMD_COMPARE_H
#define WK_SIMD_COMPARE_H

#include "simd/simd.h"

/* Where either is NaN. It raises no flag for a quiet one. */
WK_INLINE vmask v_unordered(vreal a, vreal b)
{
#if defined(WK_SIMD_AVX512)
    return BY_PRECISION(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)(a, b, _CMP_UNORD_Q);
#elif defined(WK_SIMD_AVX2)
    return (vmask)MM(cmp)(a, b, _CMP_UNORD_Q);
#else
    return m_not(v_eq(a, a) & v_eq(b, b));
#endif
}

WK_INLINE bool v_any_bits(vuint x, ureal bits)
{
#ifdef WK_SIMD_AVX512
    return _mm512_test_epi32_mask((__m512i)x, (__m512i)v_set_int((ireal)bits)) != 0;
#else
    return m_any(m_not(v_ieq((vint)(x & bits), v_set_int(0))));
#endif
}

/* a if a < b (or a > b), and otherwise b, even where either is NaN. No flag is raised. */
WK_INLINE vreal v_lesser_or_second(vreal a, vreal b)
{
#ifdef WK_SIMD_AVX512
    return MM(min_round)(a, b, _MM_FROUND_NO_EXC);
#else
    return v_select(v_lt(a, b), a, b);
#endif
}

WK_INLINE vreal v_greater_or_second(vreal a, vreal b)
{
#ifdef WK_SIMD_AVX512
    return MM(max_round)(a, b, _MM_FROUND_NO_EXC);
#else
    return v_select(v_gt(a, b), a, b);
#endif
}

#endif
