/* Sums, means and dot products. */
#include "vector/kernels/sums.h"

#include <wavekern/vector.h>

PAIRWISE(sum, f, TOTAL, n, *y = v_sum(total((factors){x, NULL, false}, n, is_short)))
PAIRWISE(sum, cf, TOTAL, 2 * n,
         v_store_sum_of_pairs(y, total((factors){x, NULL, false}, 2 * n, is_short)))
PAIRWISE(dot, f, DOT, n, *y = real_dot((factors){a, b, false}, n, is_short))
PAIRWISE(dot, cf, DOT, 2 * n, complex_dot((factors){a, b, false}, false, y, n, is_short))
PAIRWISE(dot_conj, cf, DOT, 2 * n, complex_dot((factors){a, b, false}, true, y, n, is_short))
PAIRWISE(dot_real, cf, DOT_REAL, 2 * n, mixed_dot((factors){a, b, false}, y, n, is_short))

PRIMITIVE(mean, f, TOTAL)
{
    WK_TYPED(wk_sum)(x, y, n);
    *y /= (real)n;
    return 0;
}

PRIMITIVE(mean, cf, TOTAL)
{
    BY_PRECISION(wk_sum_cf32, wk_sum_cf64)(x, y, n);
    *y = (complex_real){y->re / (real)n, y->im / (real)n};
    return 0;
}
