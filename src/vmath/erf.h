/* erf |x| is one of 16 polynomials in the distance d from the nearest multiple of a step. */
#ifndef WK_VMATH_ERF_H
#define WK_VMATH_ERF_H

#include "vmath/piecewise.h"

/* For x from 0 to the limit, or NaN. */
WK_INLINE vreal erf_of_magnitude(vreal x, bool fast)
{
    vfixed k = v_fixed_product(x, ERF_INVERSE_STEP, 0);
    vreal d = v_fnma(k.value, v_set(ERF_STEP), x);
    if (fast)
        return piecewise(d, k.steps, erf_fast_rows, WK_LENGTH(erf_fast_rows));
    return accurate_piecewise(d, k.steps, erf_rows, WK_LENGTH(erf_rows), erf_low_rows, ERF_OCTAVES);
}

WK_INLINE vreal erf_of_any(vreal x, bool fast)
{
    return v_flip_sign(erf_of_magnitude(v_at_most(v_abs(x), v_set(ERF_LIMIT)), fast), (vuint)x);
}

#endif
