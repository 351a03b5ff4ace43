/* Makes the kernels of a function's rows from its parts (see arithmetic.h):
 *
 *     BOTH_CLASSES(exp, UNARY, WITH_SPECIALS, 2, 4)
 *
 * The numbers are how many vectors make a block in each class, found by trial on AVX-512. Try
 * 16M elements too: a block that spills registers waits there behind its stores to memory.
 * The third argument is one of:
 *
 *     OF_ANY               the ordinary form takes any input
 *     WITH_SPECIALS        there is a test and a general form
 *     WITH_LONG_SPECIALS   that form has halves too, NAME_general_reduce and NAME_general_finish
 *     WITH_SHARED_WORK     that form runs on other units, so one vector of a WHOLE block takes it
 */
#ifndef WK_VMATH_KERNEL_H
#define WK_VMATH_KERNEL_H

#include <stdlib.h>

#include "simd/elementwise.h"
#include "vmath/loop.h"

/* For a row that is faster without the overlap of halves. */
#define WHOLE(vectors) (-(vectors))

/* AVX2 has registers for 2 vectors, and the portable path is too long to gain from blocks. */
WK_INLINE size_t block_vectors(int on_avx512)
{
    return V_BYTES == 64 ? (size_t)abs(on_avx512) : V_HAS_FMA ? 2 : 1;
}

WK_INLINE bool overlaps_halves(int on_avx512)
{
    return V_BYTES == 64 ? on_avx512 > 0 : V_HAS_FMA;
}

/* clang-format off */
#define BOTH_CLASSES(name, shape, kind, vectors, fast_vectors) \
    ONE_CLASS(name, name, false, shape, kind, vectors) \
    ONE_CLASS(name##_fast, name, true, shape, kind, fast_vectors)

/* The kernel of one row, from the parts of `name`. */
#define ONE_CLASS(row, name, fast, shape, kind, vectors) \
    BIND_##kind(row, name, fast, shape) \
    BIND_HALVES(row, name, fast, shape) \
    BIND_FORM(row##_both_halves, shape, \
              name##_finish(name##_reduce(INPUTS_##shape(x), fast), fast)) \
    RUN(row##_ordinary) \
    { \
        arrays a = {x, x2, y, y2}; \
        if (!overlaps_halves(vectors)) \
            return run_blocks(a, n, SHAPE_##shape, SPECIAL_##kind(row), FIRST_##kind(row), \
                              row##_both_halves, block_vectors(vectors)); \
        row##_parts parts[MOST_VECTORS]; \
        return run_halves(a, n, SHAPE_##shape, SPECIAL_##kind(row), row##_first_half, \
                          row##_second_half, parts, block_vectors(vectors)); \
    } \
    RUN(row##_ends) \
    { \
        return run_vectors((arrays){x, x2, y, y2}, n, SHAPE_##shape, SPECIAL_##kind(row), \
                           row##_both_halves, GENERAL_ENDS_##kind(row)); \
    } \
    static __attribute__((noinline)) void WK_NAME(wk_##row##_long) WK_PARAMETERS(shape, f) \
    { \
        run_long((arrays){ARRAYS_##shape}, n, SHAPE_##shape, block_vectors(vectors) * LANES, \
                 WK_NAME(wk_##row##_ordinary), GENERAL_##kind(row), WK_NAME(wk_##row##_ends)); \
    } \
    KERNEL(row, f, shape) \
    { \
        if (run_shortest((arrays){ARRAYS_##shape}, n, SHAPE_##shape, SPECIAL_##kind(row), \
                         row##_both_halves)) \
            return; \
        if (n < WK_MAX(block_vectors(vectors), GENERAL_VECTORS) * LANES) \
            WK_NAME(wk_##row##_ends)(ARRAYS_##shape, n); \
        else \
            WK_NAME(wk_##row##_long) WK_ARGUMENTS(shape, f); \
    }

/* The rest is how that macro binds each kind and shape of function to the loops. */

#define RUN(name) \
    static __attribute__((noinline)) size_t \
    WK_NAME(wk_##name)(const real *x, const real *x2, real *y, real *y2, size_t n)

#define BIND_FORM(bound, shape, value_at_x) \
    WK_INLINE two_vectors bound(two_vectors x) \
    { \
        __auto_type y = value_at_x; \
        return (two_vectors){RESULTS_##shape}; \
    }

#define BIND_HALVES(row, name, fast, shape) \
    typedef __typeof__(name##_reduce(INPUTS_##shape(((two_vectors){0})), fast)) row##_parts; \
    WK_INLINE void row##_first_half(two_vectors x, void *parts, size_t i) \
    { \
        ((row##_parts *)parts)[i] = name##_reduce(INPUTS_##shape(x), fast); \
    } \
    WK_INLINE two_vectors row##_second_half(const void *parts, size_t i) \
    { \
        __auto_type y = name##_finish(((const row##_parts *)parts)[i], fast); \
        return (two_vectors){RESULTS_##shape}; \
    }

#define BIND_WITH_SPECIALS(row, name, fast, shape) \
    BIND_GENERAL(row, name, fast, shape) \
    RUN(row##_general) \
    { \
        return run_blocks((arrays){x, x2, y, y2}, n, SHAPE_##shape, NULL, row##_general_form, \
                          row##_general_form, GENERAL_VECTORS); \
    }

#define BIND_WITH_LONG_SPECIALS(row, name, fast, shape) \
    BIND_GENERAL(row, name, fast, shape) \
    BIND_HALVES(row##_general, name##_general, fast, shape) \
    RUN(row##_general) \
    { \
        row##_general_parts parts[MOST_VECTORS]; \
        return run_halves((arrays){x, x2, y, y2}, n, SHAPE_##shape, NULL, \
                          row##_general_first_half, row##_general_second_half, parts, \
                          block_vectors(2)); \
    }

#define BIND_GENERAL(row, name, fast, shape) \
    WK_INLINE vtest row##_test(two_vectors x) \
    { \
        return name##_special(INPUTS_##shape(x)); \
    } \
    BIND_FORM(row##_general_form, shape, name##_general(INPUTS_##shape(x), fast)) \
    RUN(row##_general_ends) \
    { \
        return run_vectors((arrays){x, x2, y, y2}, n, SHAPE_##shape, NULL, row##_general_form, \
                           NULL); \
    }
/* clang-format on */

#define SPECIAL_WITH_SPECIALS(row) row##_test
#define GENERAL_ENDS_WITH_SPECIALS(row) WK_NAME(wk_##row##_general_ends)
#define GENERAL_WITH_SPECIALS(row) WK_NAME(wk_##row##_general)
#define FIRST_WITH_SPECIALS(row) row##_both_halves

#define SPECIAL_WITH_LONG_SPECIALS SPECIAL_WITH_SPECIALS
#define GENERAL_ENDS_WITH_LONG_SPECIALS GENERAL_ENDS_WITH_SPECIALS
#define GENERAL_WITH_LONG_SPECIALS GENERAL_WITH_SPECIALS
#define FIRST_WITH_LONG_SPECIALS FIRST_WITH_SPECIALS

#define BIND_WITH_SHARED_WORK BIND_WITH_SPECIALS
#define SPECIAL_WITH_SHARED_WORK SPECIAL_WITH_SPECIALS
#define GENERAL_ENDS_WITH_SHARED_WORK GENERAL_ENDS_WITH_SPECIALS
#define GENERAL_WITH_SHARED_WORK GENERAL_WITH_SPECIALS
#define FIRST_WITH_SHARED_WORK(row) row##_general_form

#define BIND_OF_ANY(row, name, fast, shape)
#define SPECIAL_OF_ANY(row) NULL
#define GENERAL_ENDS_OF_ANY(row) NULL
#define GENERAL_OF_ANY(row) NULL
#define FIRST_OF_ANY FIRST_WITH_SPECIALS

#define INPUTS_UNARY(x) (x).first
#define INPUTS_BINARY(x) (x).first, (x).second
#define INPUTS_TWO_RESULTS(x) (x).first
#define INPUTS_TO_COMPLEX(x) (x).first
#define RESULTS_UNARY y, y
#define RESULTS_BINARY y, y
#define RESULTS_TWO_RESULTS y.sine, y.cosine
#define RESULTS_TO_COMPLEX y.sine, y.cosine
#define ARRAYS_UNARY x, NULL, y, NULL
#define ARRAYS_BINARY a, b, y, NULL
#define ARRAYS_TWO_RESULTS x, NULL, y, y2
#define ARRAYS_TO_COMPLEX x, NULL, (real *)y, NULL

#endif
