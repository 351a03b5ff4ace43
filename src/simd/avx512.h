/* AVX-512 F, DQ, BW and VL. Included by simd.h. */
#ifndef WK_SIMD_AVX512_H
#define WK_SIMD_AVX512_H

#define MM(op) BY_PRECISION(_mm512_##op##_ps, _mm512_##op##_pd)
#include "simd/x86.h"

typedef BY_PRECISION(__mmask16, __mmask8) vmask;

WK_INLINE vreal v_load_first(const real *p, size_t n)
{
    return MM(maskz_loadu)((vmask)_bzhi_u32(~0U, n), p);
}

WK_INLINE void v_store_first(real *p, vreal x, size_t n)
{
    MM(mask_storeu)(p, (vmask)_bzhi_u32(~0U, n), x);
}

WK_INLINE vreal v_gather(const real *p, vint index)
{
    return BY_PRECISION(_mm512_i32gather_ps, _mm512_i64gather_pd)((__m512i)index, p, sizeof *p);
}

WK_INLINE vreal v_round(vreal x)
{
    return MM(roundscale)(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

WK_INLINE vreal v_floor(vreal x)
{
    return MM(roundscale)(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

WK_INLINE vreal v_trunc(vreal x)
{
    return MM(roundscale)(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}

WK_INLINE real v_sum(vreal x)
{
    return MM(reduce_add)(x);
}

WK_INLINE vmask v_lt(vreal a, vreal b)
{
    return BY_PRECISION(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)(a, b, _CMP_LT_OQ);
}

WK_INLINE vmask v_le(vreal a, vreal b)
{
    return BY_PRECISION(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)(a, b, _CMP_LE_OQ);
}

WK_INLINE vmask v_eq(vreal a, vreal b)
{
    return BY_PRECISION(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)(a, b, _CMP_EQ_OQ);
}

WK_INLINE vmask v_ilt(vint a, vint b)
{
    return BY_PRECISION(_mm512_cmplt_epi32_mask, _mm512_cmplt_epi64_mask)((__m512i)a, (__m512i)b);
}

WK_INLINE vmask v_ieq(vint a, vint b)
{
    return BY_PRECISION(_mm512_cmpeq_epi32_mask, _mm512_cmpeq_epi64_mask)((__m512i)a, (__m512i)b);
}

WK_INLINE vreal v_select(vmask mask, vreal if_true, vreal if_false)
{
    return MM(mask_blend)(mask, if_false, if_true);
}

WK_INLINE unsigned m_bits(vmask mask)
{
    return mask;
}

WK_INLINE bool m_any(vmask mask)
{
    return mask != 0;
}

WK_INLINE vmask m_not(vmask mask)
{
    return (vmask)~mask;
}

#endif
