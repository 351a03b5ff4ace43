/* Formulas that IPP has and the primitives lack. */
#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/sums.h"

typedef struct {
    real offset, scale, *y;
} ramp;

WK_INLINE void ramp_steps(void *operands, size_t start, size_t count, size_t steps, size_t stride)
{
    const ramp *r = operands;
    UNROLL
    for (size_t k = 0; k < steps; k++, start += stride) {
        vreal i = v_to_real(v_lane_numbers()) + (real)(int)start;
        v_store_reals(r->y + start, v_fma(i, v_set(r->scale), v_set(r->offset)), count);
    }
}

PRIMITIVE(slope, f, SEQUENCE)
{
    ramp r = {offset, scale, y};
    if (__builtin_expect(n < MAP_FEWEST_LONG_STEPS * LANES, true))
        map_short(ramp_steps, &r, LANES, 4, n);
    else
        map_long(ramp_steps, &r, LANES, 4, y, sizeof *y, n);
    return 0;
}

WK_INLINE partial squares(const void *operands, size_t start, size_t count)
{
    vreal x = elements(operands, start, count).first;
    return (partial){.first = x * x};
}

WK_INLINE partial two_squares(const void *operands, size_t start)
{
    vreal low = squares(operands, start, LANES).first,
          x = elements(operands, start + LANES, LANES).first;
    return (partial){.first = v_fma(x, x, low)};
}

WK_INLINE real norm(factors data, size_t n, sum_form form)
{
    summands s = {&data, .term = squares, .two_terms = two_squares};
    return BY_PRECISION(sqrtf, sqrt)(v_sum(pairwise(s, n, form).first));
}

PAIRWISE(norm, f, TOTAL, n, NULL, *y = norm((factors){x, NULL, false}, n, form))

WK_INLINE vreal normalize(vreal x, vreal offset, vreal scale)
{
    return (x - offset) * scale;
}

MAP(normalize, f, NORMALIZE, normalize)
MAP_PAIRS(normalize, cf, NORMALIZE, normalize)
