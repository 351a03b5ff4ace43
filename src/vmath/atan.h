/* atan x = atan2(x, 1) */
#ifndef WK_VMATH_ATAN_H
#define WK_VMATH_ATAN_H

#include "vmath/atan2.h"

/* From here on, the result rounds to pi/2. */
static const real ATAN_LIMIT = BY_PRECISION(0x1p40F, 0x1p80);

/* NaN passes through the ordinary form. */
WK_INLINE vmask atan_is_special(vreal x)
{
    return v_gt(v_abs(x), v_set(ATAN_LIMIT));
}

WK_INLINE vreal atan_ordinary(vreal x, bool fast)
{
    magnitudes m = sort_magnitudes(x, v_set(1));
    return v_copy_sign(atan_less_turns(m, zero_unless(m.first_is_large, v_set(1)), fast), x);
}

WK_INLINE vreal atan_general(vreal x, bool fast)
{
    return atan_ordinary(clamp_magnitude(x, ATAN_LIMIT), fast);
}

#endif
