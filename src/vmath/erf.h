/* erf |x| is one of 16 polynomials in the distance d from the nearest multiple of a step.
 *
 * In f64 they are long, and narrow vectors must load each coefficient lane by lane. There the fast
 * class reads just erf r and its slope from a finer grid, and works out the rest of Taylor's
 * series. */
#ifndef WK_VMATH_ERF_H
#define WK_VMATH_ERF_H

#include "vmath/coefficients/erf_grid.h"
#include "vmath/piecewise.h"

#define ERF_HAS_GRID (WK_BITS == 64 && LANES < 8)

typedef struct {
    piecewise_parts place;
    vreal r, value, slope; /* on the grid */
} erf_parts;

#if ERF_HAS_GRID

/* The bits of a NaN must not reach the index. */
WK_INLINE erf_parts erf_on_grid(vreal size, vreal x)
{
    vfixed r = v_fixed(size, ERF_GRID_BITS);
    vint index = (vint)v_zero_unless(v_eq(x, x), (vreal)r.steps) & 0xFFFF;
    two_vectors entry = v_gather_pair(erf_grid, index);
    return (erf_parts){{.d = size - r.value, .x = x}, r.value, entry.first, entry.second};
}

WK_INLINE vreal erf_from_grid(erf_parts p)
{
    vreal d = p.place.d, product = v_tiny_product(p.r, d), square = series_square(d);
    int last = WK_LENGTH(erf_grid_series) - 1;
    vreal integral = polynomial(product, &erf_grid_series[last]);
    UNROLL
    for (int m = last - 1; m >= 0; m--)
        integral = v_fma(integral, square, careful_polynomial(product, &erf_grid_series[m]));
    return v_fma(p.slope, v_tiny_product(d, integral), p.value);
}

#endif

WK_INLINE erf_parts erf_reduce(vreal x, bool fast)
{
    vreal size = v_at_most(v_abs(x), v_set(ERF_LIMIT));
#if ERF_HAS_GRID
    if (fast)
        return erf_on_grid(size, x);
#endif
    (void)fast;
    vfixed k = v_fixed_product(size, ERF_INVERSE_STEP, 0);
    return (erf_parts){.place = {k.steps, v_fnma(k.value, v_set(ERF_STEP), size), x}};
}

WK_INLINE vreal erf_roughly(erf_parts p)
{
#if ERF_HAS_GRID
    return erf_from_grid(p);
#else
    return piecewise(p.place, erf_fast_rows, 0, ERF_FAST_ORDER);
#endif
}

WK_INLINE vreal erf_finish(erf_parts p, bool fast)
{
    vreal y = fast ? erf_roughly(p)
                   : accurate_piecewise(p.place, erf_rows, ERF_ORDER, erf_low_rows, ERF_SCALE);
    return v_flip_sign(y, (vuint)p.place.x);
}

#endif
