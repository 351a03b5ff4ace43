/* The 1-ULP class is half of sincos.h. The fast class uses cos((k - 1/2) pi + r) = (-1)^k sin r. */
#ifndef WK_VMATH_COS_H
#define WK_VMATH_COS_H

#include "vmath/sincos.h"

static const angle_grid ODD_QUARTER_TURNS = {.halfway = true, .fast = true};

WK_INLINE vtest cos_special(vreal x)
{
    return angle_special(x);
}

WK_INLINE vreal cos_ordinary(vreal x, bool fast)
{
    if (!fast)
        return sincos_ordinary(x, fast).cosine;
    return sine_in_half_turn(reduce_moderate(v_abs(x), ODD_QUARTER_TURNS), (vuint){0});
}

WK_INLINE vreal cos_general(vreal x, bool fast)
{
    if (!fast)
        return sincos_general(x, fast).cosine;
    return sine_in_half_turn_or_nan(reduce_any(v_abs(x), ODD_QUARTER_TURNS), (vuint){0});
}

#endif
