/* atan |x| = atan c + atan((|x| - c) / (1 + c |x|)), for a tabulated slope c near |x|.
 * Unlike atan2.h this has one table for the whole axis, so it needs no reflection. */
#ifndef WK_VMATH_ATAN_H
#define WK_VMATH_ATAN_H

#include "vmath/atan2.h"

/* From here on, the result rounds to pi/2. */
static const real ATAN_LIMIT = BY_PRECISION(0x1p40F, 0x1p80);

WK_INLINE vreal atan_of_any(vreal x, bool fast)
{
    vreal size = v_at_most(v_abs(x), v_set(ATAN_LIMIT));
    vreal place = v_at_most(v_abs(x), v_set(ATAN_LAST_SLOPE)) + ATAN_OFFSET;
    vuint index = (vuint)place >> (MANTISSA_BITS - 1);
    vreal slope = V_LOOKUP(atan_slopes, index);
    pair base = {V_LOOKUP(atan_angles, index), V_LOOKUP(atan_angles_low, index)};
    vreal angle = atan_from(base, (size + NUDGE) - slope, product_plus(slope, size, v_set(1)),
                            &atan_series, fast);
    return v_cap(x, angle);
}

#endif
