/* Formulas that IPP has and the primitives lack. */
#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/sums.h"

/* As MAP_LOAD_APART, but the op is first given the index of each element. */
#define MAP_LOAD_INDEXED(role, tag, name) MAP_INDEX_##name MAP_##role(tag, name)
#define MAP_INDEX_offset , v_to_real(v_lane_numbers()) + (real)(int)first
#define MAP_INDEX_scale
#define MAP_INDEX_y

WK_INLINE vreal slope(vreal i, vreal offset, vreal scale)
{
    return v_fma(i, scale, offset);
}

MAP_KERNEL(slope, f, SEQUENCE, slope, INDEXED, MAP_STORE_ONE, LANES, 4)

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
