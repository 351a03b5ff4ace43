/* Aligned loads from an array that is not aligned. If every load starts `turn` elements early, lane
 * i of the array's vectors arrives in lane (i + turn) mod LANES. Only AVX-512 gains from that: its
 * unaligned loads all cross a cache line, and take twice as long. */
#ifndef WK_SIMD_TURN_H
#define WK_SIMD_TURN_H

#include "simd/simd.h"

#ifdef WK_SIMD_AVX512

WK_INLINE size_t v_turn_to_align(const real *p)
{
    return (uintptr_t)p / sizeof *p % LANES;
}

/* What such loads miss of the `span` elements at p: the first few and the last few. */
WK_INLINE vreal v_load_ends(const real *p, size_t span, size_t turn)
{
    const real *before = (const real *)((uintptr_t)p - turn * sizeof *p);
    vmask last = (vmask)_bzhi_u32(~0U, turn);
    return MM(mask_loadu)(MM(maskz_loadu)(m_not(last), before), last, before + span);
}

WK_INLINE vreal v_turn(vreal x, ptrdiff_t turn)
{
    return MM(permutexvar)((__m512i)(v_lane_numbers() - (ireal)turn), x);
}

#else

WK_INLINE size_t v_turn_to_align(__attribute__((unused)) const real *p)
{
    return 0;
}

WK_INLINE vreal v_load_ends(const real *p, __attribute__((unused)) size_t span,
                            __attribute__((unused)) size_t turn)
{
    return v_load(p);
}

WK_INLINE vreal v_turn(vreal x, __attribute__((unused)) ptrdiff_t turn)
{
    return x;
}

#endif
#endif
