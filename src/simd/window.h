/* Operations across lanes, for f32 kernels that resample: where the positions of a vector's lanes
 * lie close together, one load and one permute replace a gather. */
#ifndef WK_SIMD_WINDOW_H
#define WK_SIMD_WINDOW_H

#include "simd/simd.h"

_Static_assert(WK_BITS == 32, "these operations exist for f32 only");

/* window[index mod LANES] in each lane. */
WK_INLINE vreal v_permute(vreal window, vint index)
{
#if defined(WK_SIMD_AVX512)
    return _mm512_permutexvar_ps((__m512i)index, window);
#elif defined(WK_SIMD_AVX2)
    return _mm256_permutevar8x32_ps(window, (__m256i)index);
#elif defined(WK_SIMD_NEON)
    vuint bytes = (vuint)(index & 3) * 0x04040404 + 0x03020100;
    return (vreal)vqtbl1q_u8((uint8x16_t)window, (uint8x16_t)bytes);
#else
    index &= 3;
    return (vreal){window[index[0]], window[index[1]], window[index[2]], window[index[3]]};
#endif
}

/* p[lane] where the mask is set, and zero elsewhere. The other addresses are not touched. */
WK_INLINE vreal v_load_where(const real *p, vmask mask)
{
#if defined(WK_SIMD_AVX512)
    return _mm512_maskz_loadu_ps(mask, p);
#elif defined(WK_SIMD_AVX2)
    return _mm256_maskload_ps(p, (__m256i)mask);
#else
    return (vreal){mask[0] ? p[0] : 0, mask[1] ? p[1] : 0, mask[2] ? p[2] : 0, mask[3] ? p[3] : 0};
#endif
}

/* x where the mask is set, and zero elsewhere. */
WK_INLINE vreal v_keep(vmask mask, vreal x)
{
#if defined(WK_SIMD_AVX512)
    return _mm512_maskz_mov_ps(mask, x);
#else
    return (vreal)(mask & (vint)x);
#endif
}

/* Adds one to the lanes of the mask. */
WK_INLINE vint v_tally(vint count, vmask mask)
{
#if defined(WK_SIMD_AVX512)
    return (vint)_mm512_mask_add_epi32((__m512i)count, mask, (__m512i)count, _mm512_set1_epi32(1));
#else
    return count - mask;
#endif
}

/* v_load(p + 1), given the vectors at p and at p + LANES. */
WK_INLINE vreal v_load_next(const real *p, vreal here, vreal after)
{
#if defined(WK_SIMD_AVX512)
    (void)p;
    return (vreal)_mm512_alignr_epi32((__m512i)after, (__m512i)here, 1);
#else
    (void)here;
    (void)after;
    return v_load_once(p + 1);
#endif
}

#if LANES == 16
#define V_PREVIOUS 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
#define V_ZIP_LOW 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define V_ZIP_HIGH 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif LANES == 8
#define V_PREVIOUS 7, 8, 9, 10, 11, 12, 13, 14
#define V_ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define V_ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#else
#define V_PREVIOUS 3, 4, 5, 6
#define V_ZIP_LOW 0, 4, 1, 5
#define V_ZIP_HIGH 2, 6, 3, 7
#endif

/* Each lane's predecessor, where `before` is the vector that comes before `here`. */
WK_INLINE vreal v_previous(vreal before, vreal here)
{
    return __builtin_shufflevector(before, here, V_PREVIOUS);
}

/* Whether every index is from 0 to LANES - 1, as v_permute needs. */
WK_INLINE bool v_within_window(vint index)
{
#if defined(WK_SIMD_AVX512)
    return !_mm512_test_epi32_mask((__m512i)index, _mm512_set1_epi32(-LANES));
#else
    return m_bits(v_ieq(index & -LANES, v_set_int(0))) == (1U << LANES) - 1;
#endif
}

/* Swaps rows and lanes, by log2(LANES) perfect shuffles. */
WK_INLINE void v_transpose(vreal rows[LANES])
{
    UNROLL
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        vreal zipped[LANES];
        UNROLL
        for (int i = 0; i < LANES / 2; i++) {
            zipped[2 * i] = __builtin_shufflevector(rows[i], rows[i + LANES / 2], V_ZIP_LOW);
            zipped[2 * i + 1] = __builtin_shufflevector(rows[i], rows[i + LANES / 2], V_ZIP_HIGH);
        }
        UNROLL
        for (int i = 0; i < LANES; i++)
            rows[i] = zipped[i];
    }
}

#endif
