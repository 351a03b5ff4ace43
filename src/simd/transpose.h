/* Transposition of complex numbers in vectors of pairs. */
#ifndef WK_SIMD_TRANSPOSE_H
#define WK_SIMD_TRANSPOSE_H

#include "simd/complex.h"

enum { PAIRS = LANES / 2 };

#define V_ZIP_LOW_PAIRS(i) (i / 4 * 2 + i % 2 + i / 2 % 2 * LANES)
#define V_ZIP_HIGH_PAIRS(i) (V_ZIP_LOW_PAIRS(i) + LANES / 2)

/* v_set_pairs(*p) in one load. */
WK_INLINE vreal v_load_repeated(const complex_real *p)
{
#if WK_BITS == 32
    typedef uint64_t vpairs __attribute__((vector_size(V_BYTES)));
    uint64_t pair;
    memcpy(&pair, p, sizeof pair);
    return (vreal)(pair + (vpairs){0});
#elif defined(WK_SIMD_AVX512)
    return _mm512_broadcast_f64x2(_mm_loadu_pd(&p->re));
#elif defined(WK_SIMD_AVX2)
    return _mm256_broadcast_pd((const __m128d *)p);
#else
    return v_load(&p->re);
#endif
}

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
