/* The innermost loops: a batch against one slice of a tile's buffer. Each row under a kernel is
 * `width` vectors: with planes, one for each cell; without, as many as the taps of u fill. */
#ifndef WK_WGRID_SPREAD_H
#define WK_WGRID_SPREAD_H

#include "radio/wgrid/cpu/batch.h"

WK_INLINE void spread(const batch *b, const buffer_shape *shape, int vector, real *slice, bool deep,
                      int width)
{
    size_t count = b->count, row = shape->row;
    int rows = deep ? width : shape->support;
    for (size_t n = 0; n < count; n++) {
        vreal value = v_load_repeated(&b->value[n]), line[WGRID_MAX_SUPPORT];
        if (deep)
            value *= b->lane_taps[vector][n];
        UNROLL
        for (int i = 0; i < width; i++)
            line[i] = value * (deep ? v_set(b->taps_u[i][n]) : b->lane_taps[i][n]);
        real *cells = slice + b->offset[n];
        for (int j = 0; j < rows; j++, cells += row) {
            vreal tap = v_set(b->taps_v[j][n]);
            UNROLL
            for (int i = 0; i < width; i++)
                v_store(cells + i * LANES, v_fma(tap, line[i], v_load(cells + i * LANES)));
        }
    }
}

/* Adds to `sums`, whose lanes are still to be added up. */
WK_INLINE void interpolate(batch *b, const buffer_shape *shape, int vector, const real *slice,
                           bool deep, int width)
{
    size_t count = b->count, row = shape->row;
    int rows = deep ? width : shape->support;
    for (size_t n = 0; n < count; n++) {
        const real *cells = slice + b->offset[n];
        vreal line[WGRID_MAX_SUPPORT], tap = v_set(b->taps_v[0][n]);
        UNROLL
        for (int i = 0; i < width; i++)
            line[i] = tap * v_load(cells + i * LANES);
        for (int j = 1; j < rows; j++) {
            cells += row;
            tap = v_set(b->taps_v[j][n]);
            UNROLL
            for (int i = 0; i < width; i++)
                line[i] = v_fma(tap, v_load(cells + i * LANES), line[i]);
        }
        vreal sum = line[0] * (deep ? v_set(b->taps_u[0][n]) : b->lane_taps[0][n]);
        UNROLL
        for (int i = 1; i < width; i++)
            sum = v_fma(line[i], deep ? v_set(b->taps_u[i][n]) : b->lane_taps[i][n], sum);
        b->sums[n] = deep ? v_fma(sum, b->lane_taps[vector][n], b->sums[n]) : sum;
    }
}

/* A constant width keeps a row in registers. */
#define EACH_WIDTH(CASE)                                                                           \
    CASE(1)                                                                                        \
    CASE(2)                                                                                        \
    CASE(3)                                                                                        \
    CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) CASE(12) CASE(13) CASE(14)   \
        CASE(15) CASE(16)

#define RUN_WIDTH(loop, width)                                                                     \
    case width:                                                                                    \
        if (shape->deep)                                                                           \
            loop(b, shape, vector, slice, true, width);                                            \
        else if (width <= MAX_VECTORS)                                                             \
            loop(b, shape, 0, slice, false, WK_MIN(width, MAX_VECTORS));                           \
        break;
#define SPREAD_WIDTH(width) RUN_WIDTH(spread, width)
#define INTERPOLATE_WIDTH(width) RUN_WIDTH(interpolate, width)

static void WK_NAME(spread)(const batch *b, const buffer_shape *shape, int vector, real *slice)
{
    switch (shape->deep ? shape->support : shape->vectors) {
        EACH_WIDTH(SPREAD_WIDTH)
    }
}

__attribute__((noinline)) static void WK_NAME(interpolate)(batch *b, const buffer_shape *shape,
                                                           int vector, const real *slice)
{
    switch (shape->deep ? shape->support : shape->vectors) {
        EACH_WIDTH(INTERPOLATE_WIDTH)
    }
}

/* Adds up the lanes of `sums` into `given`. */
WK_INLINE void finish_sums(batch *b)
{
    for (size_t n = 0; n < b->padded; n += PAIRS) {
        vreal square[PAIRS];
        UNROLL
        for (int i = 0; i < PAIRS; i++)
            square[i] = b->sums[n + i];
        v_transpose_pairs(square);
        UNROLL
        for (int i = 1; i < PAIRS; i++)
            square[0] += square[i];
        v_store(&b->given[n].re, square[0]);
    }
}

#endif
