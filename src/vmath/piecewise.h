/* Functions made of 16 polynomials. Row k holds each one's coefficients of d^2k and d^(2k + 1). */
#ifndef WK_VMATH_PIECEWISE_H
#define WK_VMATH_PIECEWISE_H

#include "vmath/coefficients/piecewise.h"

/* A number's piece, and its distance from the centre of that. */
typedef struct {
    vuint piece;
    vreal d, x;
} piecewise_parts;

WK_INLINE vreal coefficient(piecewise_parts p, const pair_table *rows, int k)
{
    two_vectors both = v_lookup_pair(rows[k / 2], p.piece);
    return k % 2 ? both.second : both.first;
}

/* The terms from `first` to `order`, over d^first. */
WK_INLINE vreal piecewise(piecewise_parts p, const pair_table *rows, int first, int order)
{
    vreal sum = coefficient(p, rows, order);
    UNROLL
    for (int k = order - 1; k >= first; k--)
        sum = v_fma(sum, p.d, coefficient(p, rows, k));
    return sum;
}

/* The first two coefficients have low parts too. The constant terms are scaled by a power of two,
 * and so is the sum until its end: for a tiny d, its rounding errors would underflow. */
WK_INLINE vreal accurate_piecewise(piecewise_parts p, const pair_table *rows, int order,
                                   const pair_table *low_rows, real scale)
{
    vreal scaled = scale == 1 ? p.d : v_tiny_product(p.d, v_set(scale));
    pair lead = product_plus(scaled, coefficient(p, rows, 1), coefficient(p, rows, 0));
    vreal slope = v_fma(p.d, piecewise(p, rows, 2, order), coefficient(p, low_rows, 1));
    vreal sum = lead.high + v_fma(scaled, slope, lead.low + coefficient(p, low_rows, 0));
    return scale == 1 ? sum : v_tiny_product(sum, v_set(1 / scale));
}

#endif
