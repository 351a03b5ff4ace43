/* AVX2 with FMA. Included by simd.h. */
#ifndef WK_SIMD_AVX2_H
#define WK_SIMD_AVX2_H

#define MM(op) BY_PRECISION(_mm256_##op##_ps, _mm256_##op##_pd)
#include "simd/vector_masks.h"
#include "simd/x86.h"

WK_INLINE vreal v_load_first(const real *p, size_t n)
{
    return MM(maskload)(p, (__m256i)(v_lane_numbers() < (ireal)n));
}

WK_INLINE void v_store_first(real *p, vreal x, size_t n)
{
    MM(maskstore)(p, (__m256i)(v_lane_numbers() < (ireal)n), x);
}

WK_INLINE vreal v_gather(const real *p, vint index)
{
    return BY_PRECISION(_mm256_i32gather_ps, _mm256_i64gather_pd)(p, (__m256i)index, sizeof *p);
}

WK_INLINE vreal v_round(vreal x)
{
    return MM(round)(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

WK_INLINE vreal v_floor(vreal x)
{
    return MM(round)(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

WK_INLINE vreal v_trunc(vreal x)
{
    return MM(round)(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}

WK_INLINE real v_sum(vreal x)
{
    x += MM(permute2f128)(x, x, 1);
#if WK_BITS == 32
    x += _mm256_permute_ps(x, 0x4E);
#endif
    return x[0] + x[1];
}

WK_INLINE vmask v_lt(vreal a, vreal b)
{
    return (vmask)MM(cmp)(a, b, _CMP_LT_OQ);
}

WK_INLINE vmask v_le(vreal a, vreal b)
{
    return (vmask)MM(cmp)(a, b, _CMP_LE_OQ);
}

WK_INLINE vmask v_eq(vreal a, vreal b)
{
    return (vmask)MM(cmp)(a, b, _CMP_EQ_OQ);
}

WK_INLINE vreal v_select(vmask mask, vreal if_true, vreal if_false)
{
    return MM(blendv)(if_false, if_true, (vreal)mask);
}

WK_INLINE unsigned m_bits(vmask mask)
{
    return MM(movemask)((vreal)mask);
}

WK_INLINE bool m_any(vmask mask)
{
    return m_bits(mask) != 0;
}

#endif
