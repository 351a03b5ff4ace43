/* The 1-ULP class is half of sincos.h. The fast class uses sin(k pi + r) = (-1)^k sin r. */
#ifndef WK_VMATH_SIN_H
#define WK_VMATH_SIN_H

#include "vmath/sincos.h"

static const angle_grid HALF_TURNS = {.fast = true};

WK_INLINE vtest sin_special(vreal x)
{
    return angle_special(x);
}

WK_INLINE vreal sin_ordinary(vreal x, bool fast)
{
    if (!fast)
        return v_cap(
            sincos_from_table(reduce_moderate(v_abs(x) + NUDGE, SIXTEENTHS), (vuint)x).sine, x);
    return sine_in_half_turn(reduce_moderate(x, HALF_TURNS), (vuint){0});
}

WK_INLINE vreal sin_general(vreal x, bool fast)
{
    if (!fast)
        return sincos_general(x, fast).sine;
    return sine_in_half_turn_or_nan(reduce_any(v_abs(x), HALF_TURNS), (vuint)x);
}

#endif
