/* Transposition of complex numbers in vectors of pairs. */
#ifndef WK_SIMD_TRANSPOSE_H
#define WK_SIMD_TRANSPOSE_H

#include "simd/complex.h"

enum { PAIRS = LANES / 2 };

#define V_ZIP_LOW_PAIRS(i) (i / 4 * 2 + i % 2 + i / 2 % 2 * LANES)
#define V_ZIP_HIGH_PAIRS(i) (V_ZIP_LOW_PAIRS(i) + LANES / 2)

/* Transposes a square of complex numbers, by as many perfect shuffles as its index has bits. */
WK_INLINE void v_transpose_pairs(vreal rows[PAIRS])
{
    UNROLL
    for (int bit = 0; bit < __builtin_ctz(PAIRS); bit++) {
        vreal zipped[PAIRS + 1];
        UNROLL
        for (int i = 0; i < PAIRS / 2; i++) {
            vreal a = rows[i], b = rows[i + PAIRS / 2];
            zipped[2 * i] = V_SHUFFLE(a, b, V_ZIP_LOW_PAIRS);
            zipped[2 * i + 1] = V_SHUFFLE(a, b, V_ZIP_HIGH_PAIRS);
        }
        UNROLL
        for (int i = 0; i < PAIRS; i++)
            rows[i] = zipped[i];
    }
}

#endif
