/* The 1-ULP class is half of sincos.h. The fast class uses cos((k - 1/2) pi + r) = (-1)^k sin r. */
#ifndef WK_VMATH_COS_H
#define WK_VMATH_COS_H

#include "vmath/sincos.h"

static const angle_grid ODD_QUARTER_TURNS = {.halfway = true, .fast = true};

WK_INLINE vtest cos_special(vreal x)
{
    return angle_special(x);
}

WK_INLINE trig_parts cos_reduce(vreal x, bool fast)
{
    return (trig_parts){reduce_moderate(v_abs(x), fast ? ODD_QUARTER_TURNS : SIXTEENTHS), x};
}

WK_INLINE vreal cos_finish(trig_parts p, bool fast)
{
    return fast ? sine_in_half_turn(p.angle, (vuint){0}) : sincos_finish(p, fast).cosine;
}

WK_INLINE vreal cos_general(vreal x, bool fast)
{
    if (!fast)
        return sincos_general(x, fast).cosine;
    return sine_in_half_turn(reduce_any(v_abs(x), ODD_QUARTER_TURNS), (vuint){0});
}

#endif
