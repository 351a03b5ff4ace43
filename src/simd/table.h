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

/* The blend reads only the top bit of each lane. */
WK_INLINE vmask index_has(vuint index, unsigned power_of_two)
{
    return (vmask)(index << (WK_BITS - 1 - __builtin_ctz(power_of_two)));
}

WK_INLINE vreal lookup_in_two(const real *table, vuint index)
{
    return v_select(index_has(index, LANES), lookup_in_one(table + LANES, index),
                    lookup_in_one(table, index));
}

WK_INLINE vreal v_lookup(const real *table, size_t size, vuint index)
{
    if (size == LANES)
        return lookup_in_one(table, index);
    if (size == 2 * LANES)
        return lookup_in_two(table, index);
    if (size == 4 * LANES)
        return v_select(index_has(index, 2 * LANES), lookup_in_two(table + 2 * LANES, index),
                        lookup_in_two(table, index));
    return v_gather(table, (vint)index & (ireal)(size - 1));
}

#else

WK_INLINE vreal v_lookup(const real *table, size_t size, vuint index)
{
    return v_gather(table, (vint)index & (ireal)(size - 1));
}

#endif

/* table[index modulo its size], in each lane. The size is a constant power of two, up to 32. */
#define V_LOOKUP(table, index) v_lookup(table, WK_LENGTH(table), index)

#endif
