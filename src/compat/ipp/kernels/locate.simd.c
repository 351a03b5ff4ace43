/* Extremes together with their indices. */
#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/extremes.h"

WK_INLINE int locate(criterion c, const real *x, real *extreme, int32_t *at, size_t n)
{
    size_t found = index_of_extreme(c, x, n);
    *extreme = c.magnitudes ? BY_PRECISION(fabsf, fabs)(x[found]) : x[found];
    *at = (int32_t)found;
    return 0;
}

PRIMITIVE(locate_min, f, LOCATED)
{
    return locate((criterion){.greatest = false, .magnitudes = false}, x, y, at, n);
}

PRIMITIVE(locate_max, f, LOCATED)
{
    return locate((criterion){.greatest = true, .magnitudes = false}, x, y, at, n);
}

PRIMITIVE(locate_min_abs, f, LOCATED)
{
    return locate((criterion){.greatest = false, .magnitudes = true}, x, y, at, n);
}

PRIMITIVE(locate_max_abs, f, LOCATED)
{
    return locate((criterion){.greatest = true, .magnitudes = true}, x, y, at, n);
}

PRIMITIVE(locate_min_max, f, BOTH_LOCATED)
{
    locate((criterion){.greatest = false}, x, y, at, n);
    return locate((criterion){.greatest = true}, x, y2, at2, n);
}
