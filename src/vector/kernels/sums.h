/* The terms of sums and dot products. A complex array is read as twice as many reals. */
#ifndef WK_VECTOR_SUMS_H
#define WK_VECTOR_SUMS_H

#include "simd/convert.h"
#include "vector/kernels/pairwise.h"

typedef struct {
    const void *a, *b;
    bool of_other_precision;
} factors;

/* `count` reals of a or b, and zeros after them. */
WK_INLINE vreal load_some(const factors *f, const void *array, size_t start, size_t count)
{
    if (f->of_other_precision)
        return v_load_other((const other_real *)array + start, count);
    const real *p = (const real *)array + start;
    return count == LANES ? v_load_once(p) : v_load_first(p, count);
}

WK_INLINE partial elements(const void *operands, size_t start, size_t count)
{
    const factors *f = operands;
    return (partial){.first = load_some(f, f->a, start, count)};
}

/* The sum of a, still spread over the lanes. */
WK_INLINE vreal total(factors f, size_t n, bool is_short)
{
    return pairwise((series){elements, NULL, &f, false}, n, is_short).first;
}

/* For pairs, these are (a.re b.re, a.im b.im) and (a.re b.im, a.im b.re). */
WK_INLINE partial products(const void *operands, size_t start, size_t count)
{
    const factors *f = operands;
    vreal a = load_some(f, f->a, start, count), b = load_some(f, f->b, start, count);
    return (partial){a * b, a * v_swap_pairs(b)};
}

WK_INLINE partial two_products(const void *operands, size_t start)
{
    const factors *f = operands;
    partial low = products(f, start, LANES);
    vreal a = load_some(f, f->a, start + LANES, LANES),
          b = load_some(f, f->b, start + LANES, LANES);
    return (partial){v_fma(a, b, low.first), v_fma(a, v_swap_pairs(b), low.second)};
}

WK_INLINE real real_dot(factors f, size_t n, bool is_short)
{
    return v_sum(pairwise((series){products, two_products, &f, false}, n, is_short).first);
}

WK_INLINE void complex_dot(factors f, bool conjugate, complex_real *y, size_t n, bool is_short)
{
    partial sum = pairwise((series){products, two_products, &f, true}, 2 * n, is_short);
    vreal re = conjugate ? sum.first : v_conj(sum.first);
    vreal im = conjugate ? v_conj(-sum.second) : sum.second;
    v_store_sum_of_pairs(y, v_alternate(re, im) + v_swap_pairs(v_alternate(im, re)));
}

/* Here b has one real for each pair of a. */
WK_INLINE partial scaled_pairs(const void *operands, size_t start, size_t count)
{
    const factors *f = operands;
    vreal b = load_some(f, f->b, start / 2, count / 2);
    return (partial){.first = load_some(f, f->a, start, count) * V_SHUFFLE(b, b, V_EACH_TWICE)};
}

WK_INLINE partial two_scaled_pairs(const void *operands, size_t start)
{
    const factors *f = operands;
    vreal b = load_some(f, f->b, start / 2, LANES);
    vreal low = load_some(f, f->a, start, LANES) * v_low_pairs((vcomplex){b, b});
    vreal high = load_some(f, f->a, start + LANES, LANES);
    return (partial){.first = v_fma(high, v_high_pairs((vcomplex){b, b}), low)};
}

WK_INLINE void mixed_dot(factors f, complex_real *y, size_t n, bool is_short)
{
    series s = {scaled_pairs, two_scaled_pairs, &f, false};
    v_store_sum_of_pairs(y, pairwise(s, 2 * n, is_short).first);
}

#endif
