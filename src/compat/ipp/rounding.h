/* IPP's elementary functions and conversions ignore the caller's rounding mode, while the kernels
 * need the default one: in another, the cosine of a large angle has no right digit. */
#ifndef WK_COMPAT_IPP_ROUNDING_H
#define WK_COMPAT_IPP_ROUNDING_H

#include <fenv.h>

#include "core/rounding.h"

/* Returns the mode as it was. */
WK_INLINE int round_to_nearest(void)
{
    if (wk_rounds_to_nearest())
        return FE_TONEAREST;
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    return mode;
}

WK_INLINE void restore_rounding(const int *mode)
{
    if (__builtin_expect(*mode != FE_TONEAREST, false))
        fesetround(*mode);
}

#define ROUND_TO_NEAREST_UNTIL_RETURN                                                              \
    __attribute__((cleanup(restore_rounding), unused)) const int callers_mode = round_to_nearest()

#endif
