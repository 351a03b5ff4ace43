/* Runs a function's three parts (see arithmetic.h) over arrays, as the kernels of its two rows:
 *
 *     BOTH_CLASSES(exp, UNARY)
 *
 * Vectors go in blocks. One branch chooses the ordinary or the general form for a whole block, so
 * the chains of its vectors overlap. */
#ifndef WK_VMATH_LOOP_H
#define WK_VMATH_LOOP_H

#include "simd/elementwise.h"
#include "vmath/arithmetic.h"

#ifndef BLOCK_VECTORS
enum { BLOCK_VECTORS = V_REGISTERS == 32 ? 4 : V_HAS_FMA ? 2 : 1 };
#endif
enum { BLOCK = BLOCK_VECTORS * LANES };

/* From this length on, it pays to align the output first. */
enum { LENGTH_TO_ALIGN = 16 * BLOCK };

typedef enum { SHAPE_UNARY, SHAPE_BINARY, SHAPE_TWO_RESULTS, SHAPE_TO_COMPLEX } shape;

/* Every shape is handled as two vectors in and two out. The compiler drops what is not used. */
typedef struct {
    vreal first, second;
} two_vectors;

typedef vmask lane_test(two_vectors x);
typedef two_vectors form(two_vectors x);

typedef struct {
    const real *x, *x2;
    real *y, *y2;
} arrays;

typedef void short_run(const real *x, const real *x2, real *y, real *y2, size_t n);

WK_INLINE arrays advanced(arrays a, shape s, size_t count)
{
    return (arrays){a.x + count, s == SHAPE_BINARY ? a.x2 + count : NULL,
                    a.y + (s == SHAPE_TO_COMPLEX ? 2 * count : count),
                    s == SHAPE_TWO_RESULTS ? a.y2 + count : NULL};
}

WK_INLINE two_vectors load_inputs(arrays a, shape s, size_t count)
{
    vreal first = v_load_reals(a.x, count);
    return (two_vectors){first, s == SHAPE_BINARY ? v_load_reals(a.x2, count) : first};
}

WK_INLINE void store_results(arrays a, shape s, two_vectors y, size_t count)
{
    if (s == SHAPE_TO_COMPLEX) {
        v_store_complex((complex_real *)a.y, (vcomplex){y.second, y.first}, count);
        return;
    }
    v_store_reals(a.y, y.first, count);
    if (s == SHAPE_TWO_RESULTS)
        v_store_reals(a.y2, y.second, count);
}

/* One vector at a time, for the ends of an array. */
WK_INLINE void run_vectors(arrays a, size_t n, shape s, lane_test *is_special, form *ordinary,
                           form *general)
{
    while (n > 0) {
        size_t count = WK_MIN(n, LANES);
        two_vectors x = load_inputs(a, s, count);
        bool is_rare = is_special && __builtin_expect(m_any(is_special(x)), false);
        store_results(a, s, is_rare ? general(x) : ordinary(x), count);
        a = advanced(a, s, count);
        n -= count;
    }
}

WK_INLINE void finish_block(arrays a, shape s, two_vectors x[BLOCK_VECTORS], form *evaluate)
{
    UNROLL
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        x[i] = evaluate(x[i]);
    UNROLL
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        store_results(advanced(a, s, i * LANES), s, x[i], LANES);
}

WK_INLINE void run_blocks(arrays a, size_t n, shape s, lane_test *is_special, form *ordinary,
                          form *general, short_run *run_short)
{
    if (n >= LENGTH_TO_ALIGN && (uintptr_t)a.y % V_BYTES != 0) {
        size_t head = -(uintptr_t)a.y % V_BYTES / (s == SHAPE_TO_COMPLEX ? 2 : 1) / sizeof(real);
        run_short(a.x, a.x2, a.y, a.y2, head);
        a = advanced(a, s, head);
        n -= head;
    }
    for (; n >= BLOCK; n -= BLOCK, a = advanced(a, s, BLOCK)) {
        two_vectors x[BLOCK_VECTORS];
        vmask special = {0};
        UNROLL
        for (size_t i = 0; i < BLOCK_VECTORS; i++) {
            x[i] = load_inputs(advanced(a, s, i * LANES), s, LANES);
            if (is_special)
                special |= is_special(x[i]);
        }
        if (is_special && __builtin_expect(m_any(special), false))
            finish_block(a, s, x, general);
        else
            finish_block(a, s, x, ordinary);
    }
    if (n > 0)
        run_short(a.x, a.x2, a.y, a.y2, n);
}

#define BOTH_CLASSES(name, shape)                                                                  \
    ONE_CLASS(name, name, shape, false, true)                                                      \
    ONE_CLASS(name##_fast, name, shape, true, true)

/* The kernel of `row`, from the parts of `name`. Unless `has_specials`, all lanes are ordinary. */
#define ONE_CLASS(row, name, shape, fast, has_specials)                                            \
    WK_INLINE vmask row##_test(two_vectors x)                                                      \
    {                                                                                              \
        return name##_is_special(INPUTS_##shape);                                                  \
    }                                                                                              \
    BIND_FORM(row##_ordinary_form, name##_ordinary, shape, fast)                                   \
    BIND_FORM(row##_general_form, name##_general, shape, fast)                                     \
    static __attribute__((noinline)) void WK_NAME(wk_##row##_ends)(const real *x, const real *x2,  \
                                                                   real *y, real *y2, size_t n)    \
    {                                                                                              \
        run_vectors((arrays){x, x2, y, y2}, n, BOUND_PARTS(row, shape, has_specials));             \
    }                                                                                              \
    static __attribute__((noinline)) void WK_NAME(wk_##row##_blocks)(                              \
        const real *x, const real *x2, real *y, real *y2, size_t n)                                \
    {                                                                                              \
        run_blocks((arrays){x, x2, y, y2}, n, BOUND_PARTS(row, shape, has_specials),               \
                   WK_NAME(wk_##row##_ends));                                                      \
    }                                                                                              \
    KERNEL(row, f, shape)                                                                          \
    {                                                                                              \
        if (n < BLOCK)                                                                             \
            WK_NAME(wk_##row##_ends)(ARRAYS_##shape, n);                                           \
        else                                                                                       \
            WK_NAME(wk_##row##_blocks)(ARRAYS_##shape, n);                                         \
    }

#define BIND_FORM(bound, function, shape, fast)                                                    \
    WK_INLINE two_vectors bound(two_vectors x)                                                     \
    {                                                                                              \
        __auto_type y = function(INPUTS_##shape, fast);                                            \
        return (two_vectors){RESULTS_##shape};                                                     \
    }
#define BOUND_PARTS(row, shape, has_specials)                                                      \
    SHAPE_##shape, (has_specials) ? row##_test : NULL, row##_ordinary_form, row##_general_form

#define INPUTS_UNARY x.first
#define INPUTS_BINARY x.first, x.second
#define INPUTS_TWO_RESULTS x.first
#define INPUTS_TO_COMPLEX x.first
#define RESULTS_UNARY y, y
#define RESULTS_BINARY y, y
#define RESULTS_TWO_RESULTS y.sine, y.cosine
#define RESULTS_TO_COMPLEX y.sine, y.cosine
#define ARRAYS_UNARY x, NULL, y, NULL
#define ARRAYS_BINARY a, b, y, NULL
#define ARRAYS_TWO_RESULTS x, NULL, y, y2
#define ARRAYS_TO_COMPLEX x, NULL, (real *)y, NULL

#endif
