/* Symmetric windows, as c0 + c1 s^2 + c2 s^4 with s = sin(pi i / (n - 1)). Unlike the usual sum of
 * cosines, that is never negative, so its root can be taken. Each weight serves both halves. */
#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/polar.h"

enum { VECTORS = 8 * LANES, CHUNK = VECTORS * LANES };

typedef struct {
    const real *x;
    real *y;
    size_t n, parts; /* each element is `parts` reals */
    real c0, c1, c2;
} window;

WK_INLINE vreal weights_of(const window *w, vreal sine)
{
    vreal square = sine * sine;
    return v_fma(v_fma(v_set(w->c2), square, v_set(w->c1)), square, v_set(w->c0));
}

WK_INLINE void weigh_vector(const window *w, size_t first, vreal weights)
{
    const real *x = w->x + first * w->parts;
    real *y = w->y + first * w->parts;
    if (w->parts == 1) {
        v_store(y, v_load(x) * weights);
        return;
    }
    vreal low = v_load(x), high = v_load(x + LANES);
    v_store(y, low * v_low_pairs((vcomplex){weights, weights}));
    v_store(y + LANES, high * v_high_pairs((vcomplex){weights, weights}));
}

WK_INLINE void weigh_element(const window *w, size_t i, real weight)
{
    for (size_t k = i * w->parts; k < (i + 1) * w->parts; k++)
        w->y[k] = w->x[k] * weight;
}

/* Does `count` elements from `first` on, and their mirror images. */
WK_INLINE void weigh_both_sides(const window *w, size_t first, vreal sine, size_t count)
{
    vreal weights = weights_of(w, sine);
    if (count == LANES) {
        weigh_vector(w, first, weights);
        weigh_vector(w, w->n - LANES - first, v_reverse(weights));
        return;
    }
    for (size_t lane = 0; lane < count; lane++) {
        weigh_element(w, first + lane, weights[lane]);
        weigh_element(w, w->n - 1 - first - lane, weights[lane]);
    }
}

/* An element's angle is that of its vector plus that of its lane, so few sines need computing. */
WK_INLINE void weigh_chunk(const window *w, size_t first, size_t count, real step, vcomplex of_lane)
{
    _Alignas(V_BYTES) real cos_of_vector[VECTORS], sin_of_vector[VECTORS];
    for (size_t v = 0; v * LANES < count; v += LANES) {
        const size_t start = first + v * LANES;
        vreal starts = v_to_real(v_lane_numbers() * LANES) + (real)start;
        store_parts(cos_of_vector + v, sin_of_vector + v, from_polar(v_set(1), starts * step),
                    LANES);
    }
    for (size_t v = 0; v * LANES < count; v++)
        weigh_both_sides(w, first + v * LANES,
                         v_fma(v_set(sin_of_vector[v]), of_lane.re, cos_of_vector[v] * of_lane.im),
                         WK_MIN(count - v * LANES, LANES));
}

WK_INLINE int apply_window(const window *w)
{
    const size_t half = w->n / 2;
    const real step = (real)M_PI / (real)(int)(w->n - 1);
    const vcomplex of_lane = from_polar(v_set(1), v_to_real(v_lane_numbers()) * step);
    if (w->n % 2)
        weigh_element(w, half, 1);
    if (half <= LANES)
        weigh_both_sides(w, 0, of_lane.im, half);
    else
        for (size_t first = 0; first < half; first += CHUNK)
            weigh_chunk(w, first, WK_MIN(half - first, CHUNK), step, of_lane);
    return 0;
}

PRIMITIVE(window, f, WINDOW)
{
    return apply_window(&(window){x, y, n, 1, c0, c1, c2});
}

PRIMITIVE(window, cf, WINDOW)
{
    return apply_window(&(window){&x->re, &y->re, n, 2, c0, c1, c2});
}
