/* Rows of a vector or a few, where aligning and prefetching would cost more than the work. */
#ifndef WK_RADIO_GRID_NARROW_H
#define WK_RADIO_GRID_NARROW_H

#include "radio/grid/products.h"

/* Rows of n reals: `pitch` apart in the grid, and end to end in the kernel. */
typedef struct {
    real *cells;
    const real *k;
    size_t pitch, n;
} patch;

/* A row that fills a vector needs no mask: its last vector overlaps the one before. */
WK_INLINE vreal load_last(const real *row, size_t n, bool is_short)
{
    return is_short ? v_load_first(row, n) : v_load_once(row + n - LANES);
}

WK_INLINE void add_patch(patch p, halves d, size_t rows, bool is_short)
{
    size_t n = p.n;
    for (size_t j = 0; j < rows; j++, p.cells += p.pitch, p.k += n) {
        vreal last = add_product(load_last(p.cells, n, is_short), d, load_last(p.k, n, is_short));
        for (size_t i = 0; !is_short && i + LANES < n; i += LANES)
            v_store(p.cells + i, add_product(v_load(p.cells + i), d, v_load_once(p.k + i)));
        if (is_short)
            v_store_first(p.cells, last, n);
        else
            v_store(p.cells + n - LANES, last);
    }
}

/* The lanes of the last vectors that overlap others are dropped from their sum. */
WK_INLINE halves sum_patch(patch p, size_t rows, bool is_short)
{
    halves last = {v_set(0), v_set(0)}, others = last;
    size_t n = p.n;
    for (size_t j = 0; j < rows; j++, p.cells += p.pitch, p.k += n) {
        for (size_t i = 0; !is_short && i + LANES < n; i += LANES)
            accumulate(&others, v_load_once(p.cells + i), v_load_once(p.k + i));
        accumulate(&last, load_last(p.cells, n, is_short), load_last(p.k, n, is_short));
    }
    if (is_short)
        return last;
    vmask overlap = m_first(-n % LANES);
    return (halves){others.straight + v_select(overlap, v_set(0), last.straight),
                    others.crossed + v_select(overlap, v_set(0), last.crossed)};
}

#endif
