/* The method of log.h, with its tables and series scaled to base 2. */
#ifndef WK_VMATH_LOG2_H
#define WK_VMATH_LOG2_H

#include "vmath/log.h"

WK_INLINE vtest log2_special(vreal x)
{
    return log_special(x);
}

WK_INLINE log_parts log2_reduce(vreal x, bool fast)
{
    return log_split(x, &base_2, fast);
}

WK_INLINE vreal log2_finish(log_parts p, bool fast)
{
    return log_join(p, &base_2, fast);
}

WK_INLINE vreal log2_general(vreal x, bool fast)
{
    return log_with_edges(x, &base_2, fast);
}

#endif
