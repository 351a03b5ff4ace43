/* Sums and dot products, added pairwise: the error grows with the logarithm of the length.
 * The tree depends on the count alone, never on addresses. */
#include "simd/elementwise.h"

#include <wavekern/vector.h>

/* Complex products keep a sum of like parts and a sum of crossed parts, to be joined at the end. */
typedef struct {
    vreal straight, crossed;
} partial;

typedef enum { SUM, DOT, DOT_COMPLEX, DOT_REAL } summation;

/* The arrays as reals. For DOT_REAL, b has one for every two of a. */
typedef struct {
    summation kind;
    const real *a, *b;
} terms;

WK_INLINE vreal load_some(const real *p, size_t count)
{
    return count == LANES ? v_load_once(p) : v_load_first(p, count);
}

/* The `count` reals from `first` on, or their products. */
WK_INLINE partial term(terms t, size_t first, size_t count)
{
    vreal a = load_some(t.a + first, count);
    if (t.kind == SUM)
        return (partial){.straight = a};
    if (t.kind == DOT_REAL) {
        vreal b = v_load_twice(t.b + first / 2, count / 2);
        return (partial){.straight =
                             a * (count == LANES ? b : v_select(m_first(count), b, v_set(0)))};
    }
    vreal b = load_some(t.b + first, count);
    return (partial){a * b, t.kind == DOT_COMPLEX ? a * v_swap_pairs(b) : v_set(0)};
}

WK_INLINE partial add(terms t, partial x, partial y)
{
    return (partial){x.straight + y.straight,
                     t.kind == DOT_COMPLEX ? x.crossed + y.crossed : v_set(0)};
}

/* Two whole vectors of terms, with the second product fused into the sum. */
WK_INLINE partial two_terms(terms t, size_t first)
{
    if (t.kind == DOT_REAL) {
        vreal b = v_load_once(t.b + first / 2);
        vreal low = v_load(t.a + first) * v_low_pairs((vcomplex){b, b});
        return (partial){
            .straight = v_fma(v_load(t.a + first + LANES), v_high_pairs((vcomplex){b, b}), low)};
    }
    partial x = term(t, first, LANES);
    if (t.kind == SUM)
        return add(t, x, term(t, first + LANES, LANES));
    vreal a = v_load_once(t.a + first + LANES), b = v_load_once(t.b + first + LANES);
    return (partial){v_fma(a, b, x.straight),
                     t.kind == DOT_COMPLEX ? v_fma(a, v_swap_pairs(b), x.crossed) : v_set(0)};
}

/* The low half comes first, since the prefetcher needs to see addresses rise. */
WK_INLINE partial four_terms(terms t, size_t first)
{
    partial low = two_terms(t, first);
    return add(t, low, two_terms(t, first + 2 * LANES));
}

WK_INLINE partial eight_terms(terms t, size_t first)
{
    partial low = four_terms(t, first);
    return add(t, low, four_terms(t, first + 4 * LANES));
}

enum { LEAF = 16 * LANES };

/* What is left after the whole leaves, as trees of 8, 4, 2 and 1 vectors and a part of one. */
WK_INLINE partial remainder_sum(terms t, size_t n)
{
    partial sum = {v_set(0), v_set(0)};
    if (__builtin_expect(n % LANES, 0))
        sum = term(t, n & -LANES, n % LANES);
    if (__builtin_expect(n & LANES, 0))
        sum = add(t, term(t, n & -(2 * LANES), LANES), sum);
    if (__builtin_expect(n & 2 * LANES, 0))
        sum = add(t, two_terms(t, n & -(4 * LANES)), sum);
    if (__builtin_expect(n & 4 * LANES, 0))
        sum = add(t, four_terms(t, n & -(8 * LANES)), sum);
    if (__builtin_expect(n & 8 * LANES, 0))
        sum = add(t, eight_terms(t, n & -LEAF), sum);
    return sum;
}

/* Finished subtrees wait on a stack, and merge as the digits of a binary counter carry. */
WK_INLINE partial pairwise(terms t, size_t n)
{
    partial waiting[32], *top = waiting;
    for (size_t leaf = 0; leaf < n / LEAF; leaf++) {
        size_t first = leaf * LEAF;
        partial sum = eight_terms(t, first);
        sum = add(t, sum, eight_terms(t, first + LEAF / 2));
        for (size_t carry = leaf; carry & 1; carry >>= 1)
            sum = add(t, *--top, sum);
        top->straight = sum.straight;
        if (t.kind == DOT_COMPLEX)
            top->crossed = sum.crossed;
        top++;
    }
    partial sum = remainder_sum(t, n);
    while (top > waiting)
        sum = add(t, *--top, sum);
    return sum;
}

KERNEL(sum, f, TOTAL)
{
    *y = v_sum(pairwise((terms){SUM, x, NULL}, n).straight);
}

KERNEL(sum, cf, TOTAL)
{
    *y = v_sum_pairs(pairwise((terms){SUM, (const real *)x, NULL}, 2 * n).straight);
}

KERNEL(dot, f, DOT)
{
    *y = v_sum(pairwise((terms){DOT, a, b}, n).straight);
}

KERNEL(dot_real, cf, DOT_REAL)
{
    *y = v_sum_pairs(pairwise((terms){DOT_REAL, (const real *)a, b}, 2 * n).straight);
}

/* With sums (a.re b.re, a.im b.im) and (a.re b.im, a.im b.re) in each pair of lanes. */
WK_INLINE complex_real complex_dot(const complex_real *a, const complex_real *b, size_t n,
                                   bool conjugate)
{
    partial sum = pairwise((terms){DOT_COMPLEX, (const real *)a, (const real *)b}, 2 * n);
    vreal re = conjugate ? sum.straight : v_conj(sum.straight);
    vreal im = conjugate ? v_conj(-sum.crossed) : sum.crossed;
    return v_sum_pairs(v_alternate(re, im) + v_swap_pairs(v_alternate(im, re)));
}

KERNEL(dot, cf, DOT)
{
    *y = complex_dot(a, b, n, false);
}

KERNEL(dot_conj, cf, DOT)
{
    *y = complex_dot(a, b, n, true);
}

KERNEL(mean, f, TOTAL)
{
    WK_TYPED(wk_sum)(x, y, n);
    *y /= (real)n;
}

KERNEL(mean, cf, TOTAL)
{
    BY_PRECISION(wk_sum_cf32, wk_sum_cf64)(x, y, n);
    *y = (complex_real){y->re / (real)n, y->im / (real)n};
}
