/* The method of log.h, with its tables and series scaled to base 10. */
#ifndef WK_VMATH_LOG10_H
#define WK_VMATH_LOG10_H

#include "vmath/log.h"

WK_INLINE vtest log10_special(vreal x)
{
    return log_special(x);
}

WK_INLINE log_parts log10_reduce(vreal x, bool fast)
{
    return log_split(x, &base_10, fast);
}

WK_INLINE vreal log10_finish(log_parts p, bool fast)
{
    return log_join(p, &base_10, fast);
}

WK_INLINE vreal log10_general(vreal x, bool fast)
{
    return log_with_edges(x, &base_10, fast);
}

#endif
