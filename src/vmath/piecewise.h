/* Functions made of 16 polynomials. Row k of a table holds each one's coefficient of d^k. */
#ifndef WK_VMATH_PIECEWISE_H
#define WK_VMATH_PIECEWISE_H

#include "vmath/coefficients/piecewise.h"

typedef real table_row[16];

WK_INLINE vreal piecewise(vreal d, vuint piece, const table_row *rows, int count)
{
    vreal sum = V_LOOKUP(rows[count - 1], piece);
    UNROLL
    for (int k = count - 2; k >= 0; k--)
        sum = v_fma(sum, d, V_LOOKUP(rows[k], piece));
    return sum;
}

/* The first two coefficients have low parts too. The constant terms are scaled by 2^octaves, and so
 * is the sum until its end: for a tiny d, its rounding errors would underflow. */
WK_INLINE vreal accurate_piecewise(vreal d, vuint piece, const table_row *rows, int count,
                                   const table_row low_rows[2], real octaves)
{
    vreal scaled = octaves ? v_ldexp(d, v_set(octaves)) : d;
    pair lead = product_plus(scaled, V_LOOKUP(rows[1], piece), V_LOOKUP(rows[0], piece));
    vreal slope = v_fma(d, piecewise(d, piece, rows + 2, count - 2), V_LOOKUP(low_rows[1], piece));
    vreal low = v_fma(scaled, slope, lead.low + V_LOOKUP(low_rows[0], piece));
    return octaves ? v_ldexp(lead.high + low, v_set(-octaves)) : lead.high + low;
}

#endif
