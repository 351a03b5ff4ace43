/* Rows are interleaved (re im) pairs, so their lengths count reals. With k a kernel's vector,
 * d k = (d.re, d.re) k + (-d.im, d.im) swap(k). */
#ifndef WK_RADIO_GRID_PRODUCTS_H
#define WK_RADIO_GRID_PRODUCTS_H

#include "simd/simd.h"

typedef struct {
    vreal straight, crossed; /* what goes with k, and what goes with swap(k) */
} halves;

WK_INLINE vreal add_product(vreal cells, halves d, vreal k)
{
    return v_fma(d.crossed, v_swap_pairs(k), v_fma(d.straight, k, cells));
}

WK_INLINE void accumulate(halves *sum, vreal cells, vreal k)
{
    sum->straight = v_fma(cells, k, sum->straight);
    sum->crossed = v_fma(cells, v_swap_pairs(k), sum->crossed);
}

#endif
