/* The 1-ULP class is half of sincos.h. The fast class uses sin(k pi + r) = (-1)^k sin r. */
#ifndef WK_VMATH_SIN_H
#define WK_VMATH_SIN_H

#include "vmath/sincos.h"

WK_INLINE angle_grid sin_grid(bool fast)
{
    return fast ? (angle_grid){.fast = true} : SIXTEENTHS;
}

WK_INLINE vreal sin_of(angle a, vreal x, bool fast)
{
    if (!fast)
        return sincos_of(a, x, fast).sine;
    return sine_in_half_turn(a.r.high, half_turn_sign(a.steps, sin_grid(fast)) ^ (vuint)x);
}

WK_INLINE vmask sin_is_special(vreal x)
{
    return angle_is_huge(x);
}

WK_INLINE vreal sin_ordinary(vreal x, bool fast)
{
    return sin_of(reduce_ordinary(x, sin_grid(fast)), x, fast);
}

WK_INLINE vreal sin_general(vreal x, bool fast)
{
    return sin_of(reduce_general(x, sin_grid(fast)), x, fast);
}

#endif
