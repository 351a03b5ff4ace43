#ifndef WK_CORE_ROUNDING_H
#define WK_CORE_ROUNDING_H

#include <float.h>

#include "core/common.h"

/* Whether the rounding mode is the default. Two sums tell sooner than the control register. */
WK_INLINE bool wk_rounds_to_nearest(void)
{
    static const volatile float tiny = FLT_MIN;
    return __builtin_expect(1 + tiny == 1 - tiny, true);
}

#endif
