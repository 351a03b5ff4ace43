/* What the functions share: polynomials, and sums and products that keep their rounding error.
 *
 * Each function NAME is a header with three parts, which loop.h puts together:
 *
 *   NAME_is_special(x)      the lanes that the ordinary form cannot take
 *   NAME_ordinary(x, fast)  the shortest way to the result
 *   NAME_general(x, fast)   takes any input, and gives the same bits in the ordinary lanes
 *
 * `fast` is a constant that chooses the class: within 4 ULP, or else within 1. */
#ifndef WK_VMATH_ARITHMETIC_H
#define WK_VMATH_ARITHMETIC_H

#include "simd/complex.h"
#include "simd/exponent.h"
#include "simd/table.h"

/* Coefficients, from the constant term up. */
typedef struct {
    int count;
    real terms[12];
} series;

/* Goes on with Horner's rule from `sum`, through the first `count` terms. */
WK_INLINE vreal horner(vreal x, vreal sum, const real *terms, int count)
{
    UNROLL
    for (int k = count - 1; k >= 0; k--)
        sum = v_fma(sum, x, v_set(terms[k]));
    return sum;
}

WK_INLINE vreal polynomial(vreal x, const series *s)
{
    return horner(x, v_set(s->terms[s->count - 1]), s->terms, s->count - 1);
}

/* The series plus x^count. */
WK_INLINE vreal monic_polynomial(vreal x, const series *s)
{
    return horner(x, x + s->terms[s->count - 1], s->terms, s->count - 1);
}

/* x^2 for a series in it. The constant is too small to matter, and keeps it from underflowing. */
WK_INLINE vreal series_square(vreal x)
{
    return v_fma(x, x, v_set(BY_PRECISION(0x1p-50F, 0x1p-200)));
}

/* The number high + low. */
typedef struct {
    vreal high, low;
} pair;

/* Exact, if a is at least as large as b or a multiple of its last place. */
WK_INLINE pair ordered_sum(vreal a, vreal b)
{
    vreal sum = a + b;
    return (pair){sum, (a - sum) + b};
}

WK_INLINE pair exact_sum(vreal a, vreal b)
{
    vreal sum = a + b, b_part = sum - a;
    return (pair){sum, (a - (sum - b_part)) + (b - b_part)};
}

#if V_HAS_FMA

/* a b + c, where it matters that the product is not rounded. */
WK_INLINE vreal fused(vreal a, vreal b, vreal c)
{
    return v_fma(a, b, c);
}

#elif WK_BITS == 32

WK_INLINE vreal fused(vreal a, vreal b, vreal c)
{
    typedef double wide __attribute__((vector_size(2 * V_BYTES)));
    wide product = __builtin_convertvector(a, wide) * __builtin_convertvector(b, wide);
    return __builtin_convertvector(product + __builtin_convertvector(c, wide), vreal);
}

#else

/* Two halves of 26 bits, whose products are exact. */
WK_INLINE pair halves(vreal x)
{
    vreal high = (vreal)(((vuint)x + (1U << 26)) >> 27 << 27);
    return (pair){high, x - high};
}

/* Dekker's product. It is long, so it is kept out of line. */
static __attribute__((noinline, unused, const)) vreal fused(vreal a, vreal b, vreal c)
{
    pair p = halves(a), q = halves(b);
    vreal product = a * b;
    vreal error = p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low;
    pair sum = exact_sum(product, c);
    return sum.high + (sum.low + error);
}

#endif

WK_INLINE pair exact_product(vreal a, vreal b)
{
    vreal product = a * b;
    return (pair){product, fused(a, b, -product)};
}

/* a b + c, if c is zero or about twice as large as the product at least. */
WK_INLINE pair product_plus(vreal a, vreal b, vreal c)
{
    vreal sum = fused(a, b, c);
    return (pair){sum, fused(a, b, c - sum)};
}

/* 1 / x within 5.1%, which is enough to scale a rounding error. Unlike the estimates in hardware,
 * it has the same bits everywhere. It is finite for zero, and right up to 2^(EXPONENT_BIAS - 2). */
WK_INLINE vreal rough_inverse(vreal x)
{
    return (vreal)(bits_of(BY_PRECISION(0x1.e62p126F, 0x1.e62p1022)) - (vuint)x);
}

/* n / d, where each low part is within a few ULP of its high part. */
WK_INLINE pair pair_quotient(pair n, pair d)
{
    vreal quotient = n.high / d.high;
    vreal remainder = v_fnma(quotient, d.low, fused(-quotient, d.high, n.high) + n.low);
    return (pair){quotient, remainder * rough_inverse(d.high)};
}

WK_INLINE vreal rounded(pair x)
{
    return x.high + x.low;
}

WK_INLINE vreal zero_unless(vmask mask, vreal x)
{
    return v_select(mask, x, v_set(0));
}

WK_INLINE vreal one_unless(vmask mask, real value)
{
    return v_select(mask, v_set(value), v_set(1));
}

WK_INLINE vmask is_nan(vreal x)
{
    return v_unordered(x, x);
}

WK_INLINE vmask is_infinite(vreal x)
{
    return v_eq(v_abs(x), v_set(INFINITY));
}

/* Where |x| > limit, or x is NaN. */
WK_INLINE vmask is_beyond(vreal x, real limit)
{
    return v_is_above(v_abs(x), v_set(limit));
}

/* Brings x within the limit on either side. NaN stays. */
WK_INLINE vreal clamp_magnitude(vreal x, real limit)
{
    return v_flip_sign(v_at_most(v_abs(x), limit), (vuint)x);
}

/* The magnitudes of two numbers, in order. NaN counts as the largest. */
typedef struct {
    vreal small, large;
    vmask first_is_large;
} magnitudes;

WK_INLINE magnitudes sort_magnitudes(vreal first, vreal second)
{
    vreal a = v_abs(first), b = v_abs(second);
    vmask swap = v_is_above(a, b);
    return (magnitudes){v_select(swap, b, a), v_select(swap, a, b), swap};
}

#endif
