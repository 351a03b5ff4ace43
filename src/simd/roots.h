/* The instructions that help with square roots, where there are any. The bits of an estimate differ
 * between instruction sets, and those of the coarse one between makers too. */
#ifndef WK_SIMD_ROOTS_H
#define WK_SIMD_ROOTS_H

#include "simd/simd.h"

#ifdef WK_SIMD_AVX512
#define V_HAS_ROOT_ESTIMATE 1

/* 1 / sqrt(x) within 2^-14, for any x, with no flag. */
WK_INLINE vreal v_root_estimate(vreal x)
{
    return MM(rsqrt14)(x);
}

/* a b with no flag, even for zero times infinity. */
WK_INLINE vreal v_quiet_product(vreal a, vreal b)
{
    return MM(mul_round)(a, b, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
#else
#define V_HAS_ROOT_ESTIMATE 0
#endif

#if defined(WK_SIMD_AVX2) && WK_BITS == 32
#define V_HAS_COARSE_ROOT_ESTIMATE 1

/* 1 / sqrt(x) within 1.5 2^-12, for a normal x. */
WK_INLINE vreal v_coarse_root_estimate(vreal x)
{
    return _mm256_rsqrt_ps(x);
}
#else
#define V_HAS_COARSE_ROOT_ESTIMATE 0
#endif

#ifdef WK_SIMD_AVX512
/* |x| times the power of 4 that brings it into [1/2, 2). It is 1 for zero and infinity. */
WK_INLINE vreal v_root_mantissa(vreal x)
{
    return MM(getmant)(x, _MM_MANT_NORM_p5_2, _MM_MANT_SIGN_zero);
}

/* y times the square root of that power. */
WK_INLINE vreal v_root_scale(vreal y, vreal x)
{
    return MM(scalef)(y, MM(getexp)(x) * (real)-0.5);
}
#endif

#endif
