/* Long rows, which stream from a large table: each fetches the next sample's while it works. */
#ifndef WK_RADIO_GRID_WIDE_H
#define WK_RADIO_GRID_WIDE_H

#include "radio/grid/products.h"

enum { LINE = 64 / sizeof(real) };

/* An access across two cache lines costs double, so a long row starts with a part. */
WK_INLINE size_t head_length(const real *cells, size_t n)
{
    return n >= 4 * LANES ? (-(uintptr_t)cells % V_BYTES / sizeof(real)) & ~(size_t)1 : 0;
}

WK_INLINE void add_part(real *cells, halves d, const real *k, size_t n)
{
    v_store_first(cells, add_product(v_load_first(cells, n), d, v_load_first(k, n)), n);
}

/* cells += d k. */
WK_INLINE void add_row(real *cells, halves d, const real *k, const real *next_k, size_t n)
{
    size_t i = head_length(cells, n);
    if (i > 0)
        add_part(cells, d, k, i);
    __builtin_prefetch(next_k);
    for (; i + 4 * LANES <= n; i += 4 * LANES) {
        UNROLL
        for (size_t j = 0; j < 4 * LANES; j += LANES) {
            if (j % LINE == 0)
                __builtin_prefetch(next_k + i + j + LINE);
            v_store(cells + i + j, add_product(v_load(cells + i + j), d, v_load_once(k + i + j)));
        }
    }
    for (; i + LANES <= n; i += LANES) {
        __builtin_prefetch(next_k + i + LINE);
        v_store(cells + i, add_product(v_load(cells + i), d, v_load_once(k + i)));
    }
    if (i < n)
        add_part(cells + i, d, k + i, n - i);
}

/* sums += cells k, in two sums that hide the latency of an addition. */
WK_INLINE void sum_row(halves sums[2], const real *cells, const real *k, const real *next_k,
                       size_t n)
{
    size_t i = head_length(cells, n);
    if (i > 0)
        accumulate(&sums[1], v_load_first(cells, i), v_load_first(k, i));
    __builtin_prefetch(next_k);
    for (; i + 2 * LANES <= n; i += 2 * LANES) {
        __builtin_prefetch(next_k + i + LINE);
        if (2 * LANES > LINE)
            __builtin_prefetch(next_k + i + 2 * LINE);
        accumulate(&sums[0], v_load_once(cells + i), v_load_once(k + i));
        accumulate(&sums[1], v_load_once(cells + i + LANES), v_load_once(k + i + LANES));
    }
    __builtin_prefetch(next_k + n - 1);
    if (i + LANES <= n) {
        accumulate(&sums[0], v_load_once(cells + i), v_load_once(k + i));
        i += LANES;
    }
    if (i < n)
        accumulate(&sums[1], v_load_first(cells + i, n - i), v_load_first(k + i, n - i));
}

#endif
