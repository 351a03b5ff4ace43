/* What NEON and the portable path write alike: plain C on 16-byte vectors. */
#ifndef WK_SIMD_NARROW_H
#define WK_SIMD_NARROW_H

#include "simd/vector_masks.h"

typedef real unaligned_real __attribute__((aligned(1), may_alias));

WK_INLINE vreal v_load_first(const real *p, size_t n)
{
    vreal x = {0};
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        if (lane < n)
            x[lane] = ((const unaligned_real *)p)[lane];
    return x;
}

WK_INLINE void v_store_first(real *p, vreal x, size_t n)
{
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        if (lane < n)
            ((unaligned_real *)p)[lane] = x[lane];
}

WK_INLINE void v_stream(real *p, vreal x)
{
    v_store(p, x);
}

WK_INLINE void v_stream_fence(void)
{
}

WK_INLINE vreal v_gather(const real *p, vint index)
{
    return (vreal)
    {
        p[index[0]], p[index[1]],
#if LANES == 4
            p[index[2]], p[index[3]]
#endif
    };
}

WK_INLINE real v_sum(vreal x)
{
    return BY_PRECISION((x[0] + x[2]) + (x[1] + x[3]), x[0] + x[1]);
}

WK_INLINE vmask v_eq(vreal a, vreal b)
{
    return a == b;
}

/* An ordering compare raises the invalid flag even for a quiet NaN, so NaN is cleared first. */
WK_INLINE vmask v_lt(vreal a, vreal b)
{
    vmask ordered = v_eq(a, a) & v_eq(b, b);
    return ordered & ((vreal)((vint)a & ordered) < (vreal)((vint)b & ordered));
}

WK_INLINE vmask v_le(vreal a, vreal b)
{
    vmask ordered = v_eq(a, a) & v_eq(b, b);
    return ordered & ((vreal)((vint)a & ordered) <= (vreal)((vint)b & ordered));
}

WK_INLINE vreal v_select(vmask mask, vreal if_true, vreal if_false)
{
    return (vreal)((mask & (vint)if_true) | (~mask & (vint)if_false));
}

WK_INLINE unsigned m_bits(vmask mask)
{
    unsigned bits = 0;
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        bits |= (unsigned)(mask[lane] & 1) << lane;
    return bits;
}

WK_INLINE bool m_any(vmask mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

WK_INLINE vreal v_swap_pairs(vreal x)
{
    return BY_PRECISION(((vreal){x[1], x[0], x[3], x[2]}), ((vreal){x[1], x[0]}));
}

WK_INLINE vreal v_even_twice(vreal x)
{
    return BY_PRECISION(((vreal){x[0], x[0], x[2], x[2]}), ((vreal){x[0], x[0]}));
}

WK_INLINE vreal v_odd_twice(vreal x)
{
    return BY_PRECISION(((vreal){x[1], x[1], x[3], x[3]}), ((vreal){x[1], x[1]}));
}

#endif
