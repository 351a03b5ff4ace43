/* The least and greatest elements, and where they are. */
#include <math.h>

#include "simd/compare.h"
#include "simd/elementwise.h"

typedef struct {
    real least, greatest; /* both NaN if any element is; the compiler drops an unused one */
} range;

WK_INLINE vreal measure(vreal x, bool magnitudes)
{
    return magnitudes ? v_abs(x) : x;
}

/* NaN is looked for first, since v_min and v_max would lose it and raise a flag. */
WK_INLINE range range_of(const real *x, size_t n, bool magnitudes)
{
    const range unordered = {NAN, NAN};
    vreal least = v_set(INFINITY), greatest = v_set(magnitudes ? 0 : -INFINITY);
    size_t i = 0;
    for (; n - i >= 8 * LANES; i += 8 * LANES) {
        vreal low[4], high[4], v[8];
        UNROLL
        for (size_t k = 0; k < 8; k++)
            v[k] = measure(v_load_once(x + i + k * LANES), magnitudes);
        if (m_any(v_unordered(v[0], v[1]) | v_unordered(v[2], v[3]) | v_unordered(v[4], v[5]) |
                  v_unordered(v[6], v[7])))
            return unordered;
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            low[k] = v_min(v[k], v[k + 4]);
            high[k] = v_max(v[k], v[k + 4]);
        }
        least = v_min(least, v_min(v_min(low[0], low[1]), v_min(low[2], low[3])));
        greatest = v_max(greatest, v_max(v_max(high[0], high[1]), v_max(high[2], high[3])));
    }
    for (; i < n; i += LANES) {
        vreal v = measure(v_load_reals(x + i, WK_MIN(n - i, LANES)), magnitudes);
        if (m_any(v_unordered(v, v)))
            return unordered;
        least = v_min(least, v);
        greatest = v_max(greatest, v);
    }
    return (range){v_fold(v_min, least, 1)[0], v_fold(v_max, greatest, 1)[0]};
}

PRIMITIVE(min, f, TOTAL)
{
    *y = range_of(x, n, false).least;
    return 0;
}

PRIMITIVE(max, f, TOTAL)
{
    *y = range_of(x, n, false).greatest;
    return 0;
}

PRIMITIVE(min_abs, f, TOTAL)
{
    *y = range_of(x, n, true).least;
    return 0;
}

PRIMITIVE(max_abs, f, TOTAL)
{
    *y = range_of(x, n, true).greatest;
    return 0;
}

PRIMITIVE(min_max, f, RANGE)
{
    range both = range_of(x, n, false);
    *y = both.least;
    *y2 = both.greatest;
    return 0;
}

/* The first element that equals `wanted` or is NaN. There is one, unless n is 0. */
WK_INLINE size_t find(const real *x, size_t n, real wanted, bool magnitudes)
{
    for (size_t i = 0; i < n; i += LANES) {
        vreal v = measure(v_load_reals(x + i, WK_MIN(n - i, LANES)), magnitudes);
        vmask found = isnan(wanted) ? v_unordered(v, v) : v_eq(v, v_set(wanted));
        if (m_any(found))
            return i + __builtin_ctz(m_bits(found));
    }
    return 0;
}

/* Finds the best block by its extreme alone, and then searches only that block. */
WK_INLINE size_t index_of_extreme(const real *x, size_t n, bool greatest, bool magnitudes)
{
    const size_t block = 32 * LANES;
    size_t best_first = 0;
    real best = greatest ? -INFINITY : INFINITY;
    for (size_t first = 0; first < n && !isnan(best); first += block) {
        range r = range_of(x + first, WK_MIN(n - first, block), magnitudes);
        real extreme = greatest ? r.greatest : r.least;
        if (!(greatest ? islessequal(extreme, best) : isgreaterequal(extreme, best))) {
            best = extreme;
            best_first = first;
        }
    }
    return best_first + find(x + best_first, n - best_first, best, magnitudes);
}

PRIMITIVE(argmin, f, INDEX)
{
    *y = index_of_extreme(x, n, false, false);
    return 0;
}

PRIMITIVE(argmax, f, INDEX)
{
    *y = index_of_extreme(x, n, true, false);
    return 0;
}

PRIMITIVE(argmin_abs, f, INDEX)
{
    *y = index_of_extreme(x, n, false, true);
    return 0;
}

PRIMITIVE(argmax_abs, f, INDEX)
{
    *y = index_of_extreme(x, n, true, true);
    return 0;
}
