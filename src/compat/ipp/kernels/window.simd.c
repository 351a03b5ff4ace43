/* Symmetric windows, as c0 + c1 s^2 + c2 s^4 with s = sin(pi i / (n - 1)). Unlike the usual sum of
 * cosines, that is never negative, so its root can be taken. */
#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/polar.h"

enum { VECTORS = 64 };

/* An element's angle is that of its vector plus that of its lane, so few sines need computing. */
typedef struct {
    vcomplex of_lane;
    real c0, c1, c2;
    real *cos_of_vector, *sin_of_vector; /* of the next VECTORS vectors */
} window;

WK_INLINE void weigh(const window *w, size_t vector, const real *x, real *y, size_t count)
{
    vreal sine = v_fma(v_set(w->sin_of_vector[vector]), w->of_lane.re,
                       w->cos_of_vector[vector] * w->of_lane.im);
    vreal square = sine * sine;
    vreal weight = v_fma(v_fma(v_set(w->c2), square, v_set(w->c1)), square, v_set(w->c0));
    v_store_reals(y + vector * LANES, v_load_reals(x + vector * LANES, count) * weight, count);
}

/* Each element is `parts` reals. */
WK_INLINE int apply_window(const real *x, real c0, real c1, real c2, real *y, size_t n, int parts)
{
    const size_t reals = n * parts, chunk = (size_t)VECTORS * LANES;
    const real step = (real)M_PI / (real)(n - 1) / (real)parts;
    const vint lanes = v_lane_numbers();
    _Alignas(V_BYTES) real cos_of_vector[VECTORS], sin_of_vector[VECTORS];
    const window w = {from_polar(v_set(1), v_to_real(lanes & -parts) * step),
                      c0,
                      c1,
                      c2,
                      cos_of_vector,
                      sin_of_vector};
    for (size_t first = 0; first < reals; first += chunk) {
        const size_t count = WK_MIN(reals - first, chunk);
        for (size_t vector = 0; vector * LANES < count; vector += LANES) {
            size_t start = first + vector * LANES;
            vreal starts = v_to_real(lanes * LANES) + (real)start;
            store_parts(cos_of_vector + vector, sin_of_vector + vector,
                        from_polar(v_set(1), starts * step), LANES);
        }
        for (size_t vector = 0; vector < count / LANES; vector++)
            weigh(&w, vector, x + first, y + first, LANES);
        if (count % LANES)
            weigh(&w, count / LANES, x + first, y + first, count % LANES);
    }
    return 0;
}

PRIMITIVE(window, f, WINDOW)
{
    return apply_window(x, c0, c1, c2, y, n, 1);
}

PRIMITIVE(window, cf, WINDOW)
{
    return apply_window(&x->re, c0, c1, c2, &y->re, n, 2);
}
