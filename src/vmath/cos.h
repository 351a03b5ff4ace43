/* The 1-ULP class is half of sincos.h. The fast class uses cos((k - 1/2) pi + r) = (-1)^k sin r. */
#ifndef WK_VMATH_COS_H
#define WK_VMATH_COS_H

#include "vmath/sincos.h"

WK_INLINE angle_grid cos_grid(bool fast)
{
    return fast ? (angle_grid){.halfway = true, .fast = true} : SIXTEENTHS;
}

WK_INLINE vreal cos_of(angle a, bool fast)
{
    if (!fast)
        return sincos_from_table(a).cosine;
    return sine_in_half_turn(a.r.high, half_turn_sign(a.steps, cos_grid(fast)));
}

WK_INLINE vmask cos_is_special(vreal x)
{
    return angle_is_huge(x);
}

WK_INLINE vreal cos_ordinary(vreal x, bool fast)
{
    return cos_of(reduce_ordinary(x, cos_grid(fast)), fast);
}

WK_INLINE vreal cos_general(vreal x, bool fast)
{
    return cos_of(reduce_general(x, cos_grid(fast)), fast);
}

#endif
