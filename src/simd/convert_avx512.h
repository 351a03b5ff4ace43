/* The AVX-512 half of convert.h. */
#ifndef WK_SIMD_CONVERT_AVX512_H
#define WK_SIMD_CONVERT_AVX512_H

/* The intrinsics for vectors of LANES elements of 4 and 2 bytes. */
#define MM_INT32(op) BY_PRECISION(_mm512_##op, _mm256_##op)
#define MM_INT16(op) BY_PRECISION(_mm256_##op, _mm_##op)
typedef BY_PRECISION(__m512i, __m256i) m_int32;
typedef BY_PRECISION(__m256i, __m128i) m_int16;

WK_INLINE vmask m_count(size_t n)
{
    return n == LANES ? (vmask)~0U : (vmask)_bzhi_u32(~0U, n);
}

WK_INLINE vreal v_load_integers(const void *p, size_t n, integer_type type)
{
    m_int32 x;
    if (type.size == 4) {
        x = MM_INT32(maskz_loadu_epi32)(m_count(n), p);
    } else if (type.size == 2) {
        m_int16 shorts = MM_INT16(maskz_loadu_epi16)(m_count(n), p);
        x = type.is_signed ? MM_INT32(cvtepi16_epi32)(shorts) : MM_INT32(cvtepu16_epi32)(shorts);
    } else {
        __m128i bytes = _mm_maskz_loadu_epi8(m_count(n), p);
        x = type.is_signed ? MM_INT32(cvtepi8_epi32)(bytes) : MM_INT32(cvtepu8_epi32)(bytes);
    }
    return MM(cvtepi32)(x);
}

/* The conversions give INT32_MIN or UINT32_MAX for what does not fit, and narrowing saturates. */
WK_INLINE m_int32 v_nearest_integers(vreal x, integer_type type)
{
    enum { NEAREST = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC };
    if (!type.is_signed)
        return BY_PRECISION(_mm512_cvt_roundps_epu32,
                            _mm512_cvt_roundpd_epu32)(v_greater_or_second(x, v_set(0)), NEAREST);
    const vreal greatest = v_set(BY_PRECISION(0x1p31F - 128, INT32_MAX));
    const bool has_gap = WK_BITS == 32 && type.size == 4; /* INT32_MAX is not a float */
    m_int32 whole = BY_PRECISION(_mm512_maskz_cvt_roundps_epi32, _mm512_maskz_cvt_roundpd_epi32)(
        v_eq(x, x), has_gap ? x : v_lesser_or_second(x, greatest), NEAREST);
    return has_gap ? MM_INT32(mask_set1_epi32)(whole, v_gt(x, greatest), INT32_MAX) : whole;
}

WK_INLINE void v_store_integers(void *p, vreal x, size_t n, integer_type type)
{
    m_int32 whole = v_nearest_integers(x, type);
    if (type.size == 4) {
        MM_INT32(mask_storeu_epi32)(p, m_count(n), whole);
    } else if (type.size == 2) {
        m_int16 shorts =
            type.is_signed ? MM_INT32(cvtsepi32_epi16)(whole) : MM_INT32(cvtusepi32_epi16)(whole);
        MM_INT16(mask_storeu_epi16)(p, m_count(n), shorts);
    } else {
        __m128i bytes =
            type.is_signed ? MM_INT32(cvtsepi32_epi8)(whole) : MM_INT32(cvtusepi32_epi8)(whole);
        _mm_mask_storeu_epi8(p, m_count(n), bytes);
    }
}

WK_INLINE vreal v_load_other(const other_real *p, size_t n)
{
#if WK_BITS == 32
    __m256 low = _mm512_cvtpd_ps(_mm512_maskz_loadu_pd(m_count(n), p));
    __m256 high = n > 8 ? _mm512_cvtpd_ps(_mm512_maskz_loadu_pd(m_count(n) >> 8, p + 8)) : low;
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
#else
    return _mm512_cvtps_pd(_mm256_maskz_loadu_ps(m_count(n), p));
#endif
}

#endif
