/* atan |x| = atan c + atan((|x| - c) / (1 + c |x|)), for a tabulated slope c near |x|.
 * Unlike atan2.h this has one table for the whole axis, so it needs no reflection. */
#ifndef WK_VMATH_ATAN_H
#define WK_VMATH_ATAN_H

#include "vmath/atan2.h"

/* From here on, the result rounds to pi/2. */
static const real ATAN_LIMIT = BY_PRECISION(0x1p40F, 0x1p80);

WK_INLINE atan_parts atan_reduce(vreal x, bool fast)
{
    (void)fast;
    vreal size = v_at_most(v_abs(x), v_set(ATAN_LIMIT));
    vint bounded = v_min_int((vint)v_abs(x), (vint)v_set(ATAN_LAST_SLOPE));
    vuint index = (vuint)((vreal)bounded + ATAN_OFFSET) >> (MANTISSA_BITS - 1);
    two_vectors entry = v_lookup_pair(atan_slopes_and_angles, index);
    vreal slope = entry.first;
    vreal rise = (size + NUDGE) - slope;
    pair run = product_plus(slope, size, v_set(1));
    vreal t = rise / run.high, remainder = v_fnma(t, run.low, fused(-t, run.high, rise));
    vreal low = v_fma(remainder, rough_inverse(run.high), V_LOOKUP(atan_angles_low, index));
    return (atan_parts){{entry.second, low}, t, series_square(t), x};
}

WK_INLINE vreal atan_finish(atan_parts p, bool fast)
{
    return v_cap(p.sign, atan_sum(p, &atan_series, fast));
}

#endif
