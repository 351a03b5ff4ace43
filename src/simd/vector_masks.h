/* Masks as vectors whose lanes are all ones or all zeros: every ISA but AVX-512. */
#ifndef WK_SIMD_VECTOR_MASKS_H
#define WK_SIMD_VECTOR_MASKS_H

typedef vint vmask;

WK_INLINE vmask v_ilt(vint a, vint b)
{
    return a < b;
}

WK_INLINE vmask v_ieq(vint a, vint b)
{
    return a == b;
}

WK_INLINE vmask m_not(vmask mask)
{
    return ~mask;
}

#endif
