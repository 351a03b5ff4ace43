/* Makes the kernels of a function's rows from its parts (see arithmetic.h):
 *
 *     BOTH_CLASSES(exp, UNARY, WITH_SPECIALS, 4, 8)
 *
 * The numbers are how many vectors each class has in flight, found by trial on AVX-512. One
 * test covers such a block. When it finds a special lane, the general form takes the next stretch
 * of the array: a switch for each block would cost more in mispredicted branches than the general
 * form does. */
#ifndef WK_VMATH_LOOP_H
#define WK_VMATH_LOOP_H

#include "simd/elementwise.h"
#include "vmath/arithmetic.h"

enum { MOST_VECTORS = 8, GENERAL_STRETCH = 512, LENGTH_TO_ALIGN = 256 * LANES };

typedef enum { SHAPE_UNARY, SHAPE_BINARY, SHAPE_TWO_RESULTS, SHAPE_TO_COMPLEX } shape;

/* Every shape is handled as two vectors in and two out. The compiler drops what is not used. */
typedef struct {
    vreal first, second;
} two_vectors;

typedef vtest lane_test(two_vectors x);
typedef two_vectors form(two_vectors x);

typedef struct {
    const real *x, *x2;
    real *y, *y2;
} arrays;

/* Works from the start of the arrays, and returns how many elements it did. */
typedef size_t run(const real *x, const real *x2, real *y, real *y2, size_t n);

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

/* Loads a block, and tells whether all its lanes pass the test. */
WK_INLINE bool load_block(arrays a, shape s, lane_test *special, two_vectors x[], size_t vectors)
{
    UNROLL
    for (size_t i = 0; i < vectors; i++)
        x[i] = load_inputs(advanced(a, s, i * LANES), s, LANES);
    if (!special)
        return true;
    vtest test = special(x[0]);
    UNROLL
    for (size_t i = 1; i < vectors; i++)
        test = t_either(test, special(x[i]));
    return __builtin_expect(!t_any(test), true);
}

/* Runs whole blocks, up to the first with a special lane. */
WK_INLINE size_t run_blocks(arrays a, size_t n, shape s, lane_test *special, form *evaluate,
                            size_t vectors)
{
    size_t done = 0, block = vectors * LANES;
    for (size_t end = n - n % block; done != end; done += block) {
        two_vectors x[MOST_VECTORS];
        if (!load_block(advanced(a, s, done), s, special, x, vectors))
            break;
        UNROLL
        for (size_t i = 0; i < vectors; i++)
            x[i] = evaluate(x[i]);
        UNROLL
        for (size_t i = 0; i < vectors; i++)
            store_results(advanced(a, s, done + i * LANES), s, x[i], LANES);
    }
    return done;
}

/* Runs one vector at a time, to the end. This serves short arrays and the ends of long ones.
 * From the first special lane, another function goes on, so that its constants cost nothing here.
 */
WK_INLINE size_t run_vectors(arrays start, size_t n, shape s, lane_test *special, form *evaluate,
                             run *general)
{
    for (size_t done = 0; done < n; done += LANES) {
        arrays a = advanced(start, s, done);
        size_t count = WK_MIN(n - done, LANES);
        two_vectors x = load_inputs(a, s, count);
        if (special && __builtin_expect(t_any(special(x)), false))
            return done + general(a.x, a.x2, a.y, a.y2, n - done);
        store_results(a, s, evaluate(x), count);
    }
    return n;
}

WK_INLINE size_t run_from(run *part, arrays start, shape s, size_t first, size_t count)
{
    arrays a = advanced(start, s, first);
    return first + part(a.x, a.x2, a.y, a.y2, count);
}

/* Each part is a function of its own, so that the ordinary loop has the registers to itself. */
WK_INLINE void run_long(arrays a, size_t n, shape s, size_t block, run *ordinary, run *general,
                        run *ends)
{
    size_t done = 0, misalignment = (uintptr_t)a.y % V_BYTES;
    if (n >= LENGTH_TO_ALIGN && misalignment != 0) {
        size_t result_size = s == SHAPE_TO_COMPLEX ? sizeof(complex_real) : sizeof(real);
        done = run_from(ends, a, s, 0, (V_BYTES - misalignment) / result_size);
    }
    while (n - done >= block) {
        done = run_from(ordinary, a, s, done, n - done);
        if (general && n - done >= block)
            done = run_from(general, a, s, done, WK_MIN(n - done, GENERAL_STRETCH));
    }
    if (done < n)
        run_from(ends, a, s, done, n - done);
}

/* The portable path is too long to gain from blocks. */
WK_INLINE size_t block_vectors(size_t on_avx512)
{
    return V_BYTES == 64 ? on_avx512 : V_HAS_FMA ? WK_MIN(on_avx512, 4) : 1;
}

/* The masks of more would not fit the registers. */
WK_INLINE size_t general_vectors(size_t ordinary_vectors)
{
    return block_vectors(WK_MIN(ordinary_vectors, 4));
}

#define BOTH_CLASSES(name, shape, kind, vectors, fast_vectors)                                     \
    ONE_CLASS(name, name, false, shape, kind, vectors)                                             \
    ONE_CLASS(name##_fast, name, true, shape, kind, fast_vectors)

/* The kernel of one row, from the parts of `name`. */
#define ONE_CLASS(row, name, fast, shape, kind, vectors)                                           \
    BIND_##kind(row, name, fast, shape, vectors)                                                   \
        RUN(row##_ordinary, run_blocks, shape, SPECIAL_##kind(row), row##_ordinary_form,           \
            block_vectors(vectors)) RUN(row##_ends, run_vectors, shape, SPECIAL_##kind(row),       \
                                        row##_ordinary_form, GENERAL_ENDS_##kind(row)) static      \
        __attribute__((noinline)) void                                                             \
        WK_NAME(wk_##row##_long) WK_PARAMETERS(shape, f)                                           \
    {                                                                                              \
        run_long((arrays){ARRAYS_##shape}, n, SHAPE_##shape, block_vectors(vectors) * LANES,       \
                 WK_NAME(wk_##row##_ordinary), GENERAL_##kind(row), WK_NAME(wk_##row##_ends));     \
    }                                                                                              \
    KERNEL(row, f, shape)                                                                          \
    {                                                                                              \
        if (n < block_vectors(vectors) * LANES)                                                    \
            WK_NAME(wk_##row##_ends)(ARRAYS_##shape, n);                                           \
        else                                                                                       \
            WK_NAME(wk_##row##_long) WK_ARGUMENTS(shape, f);                                       \
    }

/* The rest is how that macro binds each kind and shape of function to the loops. */

#define RUN(name, loop, shape, ...)                                                                \
    static __attribute__((noinline)) size_t WK_NAME(wk_##name)(const real *x, const real *x2,      \
                                                               real *y, real *y2, size_t n)        \
    {                                                                                              \
        return loop((arrays){x, x2, y, y2}, n, SHAPE_##shape, __VA_ARGS__);                        \
    }

#define BIND_FORM(bound, function, fast, shape)                                                    \
    WK_INLINE two_vectors bound(two_vectors x)                                                     \
    {                                                                                              \
        __auto_type y = function(INPUTS_##shape, fast);                                            \
        return (two_vectors){RESULTS_##shape};                                                     \
    }

#define BIND_WITH_SPECIALS(row, name, fast, shape, vectors)                                        \
    WK_INLINE vtest row##_test(two_vectors x)                                                      \
    {                                                                                              \
        return name##_special(INPUTS_##shape);                                                     \
    }                                                                                              \
    BIND_FORM(row##_ordinary_form, name##_ordinary, fast, shape)                                   \
    BIND_FORM(row##_general_form, name##_general, fast, shape)                                     \
    RUN(row##_general_ends, run_vectors, shape, NULL, row##_general_form, NULL)                    \
    RUN(row##_general, run_blocks, shape, NULL, row##_general_form, general_vectors(vectors))
#define SPECIAL_WITH_SPECIALS(row) row##_test
#define GENERAL_ENDS_WITH_SPECIALS(row) WK_NAME(wk_##row##_general_ends)
#define GENERAL_WITH_SPECIALS(row) WK_NAME(wk_##row##_general)

#define BIND_OF_ANY(row, name, fast, shape, vectors)                                               \
    BIND_FORM(row##_ordinary_form, name##_of_any, fast, shape)
#define SPECIAL_OF_ANY(row) NULL
#define GENERAL_ENDS_OF_ANY(row) NULL
#define GENERAL_OF_ANY(row) NULL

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
