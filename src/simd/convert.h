/* Loads and stores of integers and of the other precision, for the kernels of elementwise.h.
 * Each moves n elements, from 1 to LANES, and touches no others. A store rounds to the nearest
 * integer that the type has, and NaN to 0. */
#ifndef WK_SIMD_CONVERT_H
#define WK_SIMD_CONVERT_H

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

/* Compilers make vector code of these loops, where n is LANES. */

WK_INLINE vreal v_load_integers(const void *p, size_t n, integer_type type)
{
    vint32 x = {0};
    for (size_t i = 0; i < n; i++)
        x[i] = type.size == 4 ? ((const int32_t *)p)[i]
               : type.size == 2
                   ? (type.is_signed ? ((const int16_t *)p)[i] : ((const uint16_t *)p)[i])
                   : (type.is_signed ? ((const int8_t *)p)[i] : ((const uint8_t *)p)[i]);
    return __builtin_convertvector(x, vreal);
}

WK_INLINE void v_store_low_bytes(void *p, vint32 x, size_t n, size_t size)
{
    for (size_t i = 0; i < n; i++) {
        if (size == 4)
            ((int32_t *)p)[i] = x[i];
        else if (size == 2)
            ((uint16_t *)p)[i] = x[i];
        else
            ((uint8_t *)p)[i] = x[i];
    }
}

WK_INLINE void v_store_integers(void *p, vreal x, size_t n, integer_type type)
{
    const double span = (double)(1ULL << 8 * type.size), least = type.is_signed ? -span / 2 : 0;
    /* The greatest int32_t is not a float: stop at the float below it, and make up the gap. */
    const bool has_gap = WK_BITS == 32 && type.size == 4;
    const vreal greatest = v_set(has_gap ? 0x1p31 - 128 : least + span - 1);
    x = v_select(v_eq(x, x), x, v_set(0));
    vint32 whole =
        __builtin_convertvector(v_round(v_min(v_max(x, v_set(least)), greatest)), vint32);
#if WK_BITS == 32
    if (has_gap)
        whole = v_select_int(v_gt(x, greatest), v_set_int(INT32_MAX), whole);
#endif
    v_store_low_bytes(p, whole, n, type.size);
}

WK_INLINE vreal v_load_other(const other_real *p, size_t n)
{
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
    v_store_integers(o->y + first, value, count, INTEGER_TYPE(__typeof__(*o->y)))

#endif
