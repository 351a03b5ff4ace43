/* With s as in asin.h, acos x is 2 asin s above 1/2, pi - 2 asin s below -1/2, and
 * pi/2 - asin x between. */
#ifndef WK_VMATH_ACOS_H
#define WK_VMATH_ACOS_H

#include "vmath/asin.h"

WK_INLINE vreal acos_of_any(vreal x, bool fast)
{
    arc a = asin_of_reduced(x, fast);
    vreal quarter_turns = v_select(a.is_small, v_set(1), 1 - v_copy_sign(v_set(1), x));
    vreal factor = v_flip_sign(v_select(a.is_small, v_set(-1), v_set(2)), (vuint)x);
    return arc_from(quarter_turns, factor, a.angle, fast);
}

#endif
