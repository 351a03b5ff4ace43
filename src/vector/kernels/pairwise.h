/* Pairwise summation of vectors of terms: the error grows with the logarithm of the length.
 * The tree depends on the count alone, never on addresses. */
#ifndef WK_VECTOR_PAIRWISE_H
#define WK_VECTOR_PAIRWISE_H

#include "simd/elementwise.h"

/* Complex products keep a sum of like parts and a sum of crossed parts, to be joined at the end. */
typedef struct {
    vreal first, second;
} partial;

/* `term` gives terms `start` to `start + count`, at most LANES of them, and zeros after them.
 * `two_terms` may give the sum of two whole vectors of terms faster, or else be NULL. */
typedef struct {
    partial (*term)(const void *operands, size_t start, size_t count);
    partial (*two_terms)(const void *operands, size_t start);
    const void *operands;
    bool has_second;
} series;

WK_INLINE partial add_partials(series s, partial x, partial y)
{
    return (partial){v_settled(x.first + y.first),
                     s.has_second ? v_settled(x.second + y.second) : v_set(0)};
}

/* The sums of 2, 4 and 8 whole vectors of terms. The prefetcher needs the low half to come first,
 * and loses track of longer trees. */

WK_INLINE partial sum_of_two(series s, size_t start)
{
    if (s.two_terms)
        return s.two_terms(s.operands, start);
    partial low = s.term(s.operands, start, LANES);
    return add_partials(s, low, s.term(s.operands, start + LANES, LANES));
}

WK_INLINE partial sum_of_four(series s, size_t start)
{
    partial low = sum_of_two(s, start);
    return add_partials(s, low, sum_of_two(s, start + 2 * LANES));
}

WK_INLINE partial sum_of_eight(series s, size_t start)
{
    partial low = sum_of_four(s, start);
    return add_partials(s, low, sum_of_four(s, start + 4 * LANES));
}

enum { SHORT_SERIES = 4 * LANES, LEAF = 8 * LANES };

/* The sum of n <= SHORT_SERIES terms, reached in the fewest jumps. */
WK_INLINE partial short_sum(series s, size_t start, size_t n)
{
    if (n == 2 * LANES)
        return sum_of_two(s, start);
    if (n == LANES)
        return s.term(s.operands, start, LANES);
    if (n == 4 * LANES)
        return sum_of_four(s, start);
    partial sum = {v_set(0), v_set(0)};
    if (n % LANES)
        sum = s.term(s.operands, start + (n & -LANES), n % LANES);
    if (n & LANES)
        sum = add_partials(s, s.term(s.operands, start + (n & 2 * LANES), LANES), sum);
    return n & 2 * LANES ? add_partials(s, sum_of_two(s, start), sum) : sum;
}

/* Finished subtrees wait, and merge as the digits of a binary counter carry. Those of 1, 2 and 4
 * leaves wait in registers, and the larger ones on a stack. */
WK_INLINE partial long_sum(series s, size_t n)
{
    partial sum = {v_set(0), v_set(0)}, one = sum, two = sum, four = sum, waiting[32],
            *top = waiting;
    const size_t leaves = n / LEAF;
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        partial part = sum_of_eight(s, leaf * LEAF);
        if (!(leaf & 1)) {
            one = part;
        } else if (part = add_partials(s, one, part), !(leaf & 2)) {
            two = part;
        } else if (part = add_partials(s, two, part), !(leaf & 4)) {
            four = part;
        } else {
            part = add_partials(s, four, part);
            for (size_t carry = leaf / 8; carry & 1; carry /= 2)
                part = add_partials(s, *--top, part);
            top->first = part.first;
            if (s.has_second)
                top->second = part.second;
            top++;
        }
    }
    if (__builtin_expect(n % SHORT_SERIES, 0))
        sum = short_sum(s, n & -SHORT_SERIES, n % SHORT_SERIES);
    if (__builtin_expect(n & SHORT_SERIES, 0))
        sum = add_partials(s, sum_of_four(s, leaves * LEAF), sum);
    if (__builtin_expect(leaves & 1, 0))
        sum = add_partials(s, one, sum);
    if (__builtin_expect(leaves & 2, 0))
        sum = add_partials(s, two, sum);
    if (leaves & 4)
        sum = add_partials(s, four, sum);
    while (top > waiting)
        sum = add_partials(s, *--top, sum);
    return sum;
}

WK_INLINE partial pairwise(series s, size_t n, bool is_short)
{
    return is_short ? short_sum(s, 0, n) : long_sum(s, n);
}

/* The kernel of a row with so many terms. The statement does its work, and passes `is_short` on to
 * pairwise(). The long form is kept apart, since its stack would slow the short one. */
#define PAIRWISE(name, tag, shape, terms, ...)                                                     \
    JUMPED_TO int WK_JOIN(KERNEL_NAME(name, tag), long) WK_PARAMETERS(shape, tag)                  \
    {                                                                                              \
        const bool is_short = false;                                                               \
        __VA_ARGS__;                                                                               \
        return 0;                                                                                  \
    }                                                                                              \
    PRIMITIVE(name, tag, shape)                                                                    \
    {                                                                                              \
        if (__builtin_expect(terms > SHORT_SERIES, false))                                         \
            return WK_JOIN(KERNEL_NAME(name, tag), long) WK_ARGUMENTS(shape, tag);                 \
        const bool is_short = true;                                                                \
        __VA_ARGS__;                                                                               \
        return 0;                                                                                  \
    }

#endif
