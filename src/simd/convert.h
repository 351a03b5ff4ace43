/* Loads and stores of integers and of the other precision, for the kernels of elementwise.h.
 * Each moves n elements, from 1 to LANES, and touches no others. A store rounds to the nearest
 * integer that the type has, and NaN to 0. */
#ifndef WK_SIMD_CONVERT_H
#define WK_SIMD_CONVERT_H

#include <math.h>

#include "core/rounding.h"
#include "simd/compare.h"
#include "simd/elementwise.h"

typedef BY_PRECISION(double, float) other_real;

typedef struct {
    size_t size;
    bool is_signed;
} integer_type;

#define INTEGER_TYPE(type) ((integer_type){sizeof(type), (type)-1 < 1})

#ifdef WK_SIMD_AVX512
#include "simd/convert_avx512.h"
#else

typedef int32_t vint32 __attribute__((vector_size(LANES * sizeof(int32_t))));

#ifdef WK_SIMD_AVX2
#define MM_INT32(op) BY_PRECISION(_mm256_##op, _mm_##op)

WK_INLINE vint32 v_widen(const void *p, integer_type type)
{
    __m128i x = type.size * LANES == 16  ? _mm_loadu_si128(p)
                : type.size * LANES == 8 ? _mm_loadu_si64(p)
                                         : _mm_loadu_si32(p);
    if (type.size == 2)
        return (vint32)(type.is_signed ? MM_INT32(cvtepi16_epi32)(x) : MM_INT32(cvtepu16_epi32)(x));
    return (vint32)(type.is_signed ? MM_INT32(cvtepi8_epi32)(x) : MM_INT32(cvtepu8_epi32)(x));
}

/* It saturates. */
WK_INLINE void v_narrow(void *p, vint32 x, integer_type type)
{
    __m128i low = BY_PRECISION(_mm256_castsi256_si128((__m256i)x), (__m128i)x);
    __m128i high = BY_PRECISION(_mm256_extracti128_si256((__m256i)x, 1), low);
    __m128i packed =
        type.is_signed || type.size == 1 ? _mm_packs_epi32(low, high) : _mm_packus_epi32(low, high);
    if (type.size == 1)
        packed =
            type.is_signed ? _mm_packs_epi16(packed, packed) : _mm_packus_epi16(packed, packed);
    memcpy(p, &packed, type.size * LANES);
}
#endif

WK_INLINE int32_t integer_at(const void *p, size_t i, integer_type type)
{
    if (type.size == 2)
        return type.is_signed ? ((const int16_t *)p)[i] : ((const uint16_t *)p)[i];
    return type.is_signed ? ((const int8_t *)p)[i] : ((const uint8_t *)p)[i];
}

WK_INLINE vreal v_load_integers(const void *p, size_t n, integer_type type)
{
    vint32 x = {0};
    if (type.size == 4) {
        memcpy(&x, p, n * type.size);
#ifdef WK_SIMD_AVX2
    } else if (n == LANES) {
        x = v_widen(p, type);
#endif
    } else {
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            x[lane] = lane < n ? integer_at(p, lane, type) : 0;
    }
#ifdef WK_SIMD_AVX2 /* gcc would convert it in halves */
    return MM(cvtepi32)((BY_PRECISION(__m256i, __m128i))x);
#else
    return __builtin_convertvector(x, vreal);
#endif
}

/* The values fit the type, unless they go to v_narrow(). */
WK_INLINE void v_store_fitting(void *p, vint32 x, size_t n, integer_type type)
{
    if (type.size == 4) {
        memcpy(p, &x, n * type.size);
#ifdef WK_SIMD_AVX2
    } else if (n == LANES) {
        v_narrow(p, x, type);
#endif
    } else {
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            if (lane < n)
                memcpy((char *)p + lane * type.size, &(int32_t){x[lane]}, type.size);
    }
}

/* The portable v_round() follows the rounding mode, where the instructions do not. */
WK_INLINE vreal v_nearest(vreal x)
{
    if (V_HAS_FMA || wk_rounds_to_nearest())
        return v_round(x);
    for (size_t lane = 0; lane < LANES; lane++)
        x[lane] -= remainder(x[lane], 1);
    return x;
}

WK_INLINE void v_store_integers(void *p, vreal x, size_t n, integer_type type)
{
#ifdef WK_SIMD_AVX2
    if (n == LANES &&
        __builtin_expect(m_bits(v_lt(v_abs(x), v_set(0x1p30))) == (1U << LANES) - 1, true)) {
        v_store_fitting(p, __builtin_convertvector(v_round(x), vint32), n, type);
        return;
    }
#endif
    const double span = (double)(1ULL << 8 * type.size), least = type.is_signed ? -span / 2 : 0;
    /* The greatest int32_t is not a float: stop at the float below it, and make up the gap. */
    const bool has_gap = WK_BITS == 32 && type.size == 4;
    const vreal greatest = v_set(has_gap ? 0x1p31 - 128 : least + span - 1);
    x = v_select(v_eq(x, x), x, v_set(0));
    vint32 whole =
        __builtin_convertvector(v_nearest(v_min(v_max(x, v_set(least)), greatest)), vint32);
#if WK_BITS == 32
    if (has_gap)
        whole = v_select_int(v_gt(x, greatest), v_set_int(INT32_MAX), whole);
#endif
    v_store_fitting(p, whole, n, type);
}

WK_INLINE vreal v_load_other(const other_real *p, size_t n)
{
#if defined(WK_SIMD_AVX2) && WK_BITS == 64
    if (n == LANES)
        return _mm256_cvtps_pd(_mm_loadu_ps(p));
#endif
    other_real __attribute__((vector_size(LANES * sizeof *p))) x = {0};
    memcpy(&x, p, n * sizeof *p);
    return __builtin_convertvector(x, vreal);
}

#endif

#define V_LOAD_other v_load_other
#define V_LOAD_i8(p, n) v_load_integers(p, n, INTEGER_TYPE(int8_t))
#define V_LOAD_u8(p, n) v_load_integers(p, n, INTEGER_TYPE(uint8_t))
#define V_LOAD_i16(p, n) v_load_integers(p, n, INTEGER_TYPE(int16_t))
#define V_LOAD_u16(p, n) v_load_integers(p, n, INTEGER_TYPE(uint16_t))
#define V_LOAD_i32(p, n) v_load_integers(p, n, INTEGER_TYPE(int32_t))

/* As MAP, for a shape whose output is an integer type. */
#define MAP_TO_INTEGERS(name, shape, op)                                                           \
    MAP_KERNEL(name, f, shape, op, APART, MAP_STORE_INTEGERS, LANES, 4)
#define MAP_STORE_INTEGERS(o, first, value, count)                                                 \
    v_store_integers(o->y + (first), value, count, INTEGER_TYPE(__typeof__(*o->y)))

#endif
