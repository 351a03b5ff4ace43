/* Look-ups in small constant tables, by permutes where the instruction set has them. */
#ifndef WK_SIMD_TABLE_H
#define WK_SIMD_TABLE_H

#include "simd/simd.h"

#if defined(WK_SIMD_AVX512)

WK_INLINE vreal v_lookup(const real *table, size_t size, vuint index)
{
    if (size < LANES)
        index &= (ureal)(size - 1);
    if (size <= LANES)
        return MM(permutexvar)((__m512i)index, v_load_first(table, size));
    vreal low = MM(permutex2var)(v_load(table), (__m512i)index, v_load(table + LANES));
    if (size == 2 * LANES)
        return low;
    table += 2 * LANES;
    vreal high = MM(permutex2var)(v_load(table), (__m512i)index, v_load(table + LANES));
    return v_select(v_ieq((vint)index & 2 * LANES, v_set_int(0)), low, high);
}

#elif defined(WK_SIMD_AVX2)

/* The permute moves 32-bit words, so a double takes two indices. */
WK_INLINE vreal lookup_in_one(const real *table, vuint index)
{
    __m256i words = (__m256i)index;
    if (WK_BITS == 64)
        words =
            _mm256_shuffle_epi32((__m256i)(index + index), 0xA0) | _mm256_set1_epi64x(1LL << 32);
    return (vreal)_mm256_permutevar8x32_ps((__m256)v_load(table), words);
}

WK_INLINE vreal v_lookup(const real *table, size_t size, vuint index)
{
    if (size == LANES)
        return lookup_in_one(table, index);
    if (size == 2 * LANES) /* the blend reads only the top bit of each lane */
        return v_select((vmask)(index << (WK_BITS - 1 - __builtin_ctz(LANES))),
                        lookup_in_one(table + LANES, index), lookup_in_one(table, index));
    /* Plain loads are faster than the gather instruction. */
    index &= (ureal)(size - 1);
    vreal x = {0};
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        x[lane] = table[index[lane]];
    return x;
}

#else

WK_INLINE vreal v_lookup(const real *table, size_t size, vuint index)
{
    return v_gather(table, (vint)index & (ireal)(size - 1));
}

#endif

/* table[index modulo its size], in each lane. The size is a constant power of two, up to 32. */
#define V_LOOKUP(table, index) v_lookup(table, WK_LENGTH(table), index)

/* A table of 16 entries with two numbers each. V_PAIRS() takes them entry by entry, and lays them
 * out for v_lookup_pair(), which reads entry `index` modulo 16. */
typedef real pair_table[32];

typedef struct {
    vreal first, second;
} two_vectors;

#if LANES >= 8

#define V_PAIRS(a0, b0, a1, b1, a2, b2, a3, b3, a4, b4, a5, b5, a6, b6, a7, b7, a8, b8, a9, b9,    \
                a10, b10, a11, b11, a12, b12, a13, b13, a14, b14, a15, b15)                        \
    {                                                                                              \
        a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, b0, b1, b2, b3, b4,  \
            b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15                                       \
    }

WK_INLINE two_vectors v_lookup_pair(const pair_table table, vuint index)
{
    return (two_vectors){v_lookup(table, 16, index), v_lookup(table + 16, 16, index)};
}

#else

/* With so few lanes, a load for each is faster than permutes, and brings both numbers. */
#define V_PAIRS(...)                                                                               \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

/* Entry `index` of any number of pairs. */
WK_INLINE two_vectors v_gather_pair(const real *table, vint index)
{
    vint place = index + index;
#ifdef WK_SIMD_AVX2
    vreal even = _mm256_loadu2_m128d(table + place[2], table + place[0]);
    vreal odd = _mm256_loadu2_m128d(table + place[3], table + place[1]);
    return (two_vectors){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
#else
    return (two_vectors){v_gather(table, place), v_gather(table + 1, place)};
#endif
}

WK_INLINE two_vectors v_lookup_pair(const pair_table table, vuint index)
{
    return v_gather_pair(table, (vint)index & 15);
}

#endif

#endif
