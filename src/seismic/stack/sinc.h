/* Seismic Unix's eight-point least-squares interpolator, with polynomials for its table.
 *
 * At a fraction f past sample 3, the result is the linear one plus f (1 - f) sum_j P_j(u) a[j],
 * where u = f - 1/2 and P_(7-j)(u) = P_j(-u). So a whole sample is reproduced exactly. */
#ifndef WK_SEISMIC_SINC_H
#define WK_SEISMIC_SINC_H

#include "simd/simd.h"

enum { SINC_TAPS = 8, SINC_BEFORE = 3, SINC_TERMS = 4 };

WK_INLINE vreal sinc_interpolate(const vreal taps[SINC_TAPS], vreal fraction)
{
    /* [power of u][j], from tools/sinc_coefficients.py. */
    static const float polynomials[SINC_TERMS][SINC_TAPS / 2] = {
        {-0.04658071F, 0.20234554F, -0.62118893F, 0.46193514F},
        {0.01114078F, -0.07500082F, 0.40380488F, -0.91056698F},
        {0.03267409F, -0.12696552F, 0.21731211F, -0.12041511F},
        {-0.00761806F, 0.04593096F, -0.13618413F, 0.22942545F},
    };
    vreal terms[SINC_TERMS];
    UNROLL
    for (int j = 0; j < SINC_TAPS / 2; j++) {
        vreal mirrored[2] = {taps[j] + taps[7 - j], taps[j] - taps[7 - j]};
        UNROLL
        for (int power = 0; power < SINC_TERMS; power++) {
            vreal weight = v_set(polynomials[power][j]), pair = mirrored[power % 2];
            terms[power] = j ? v_fma(weight, pair, terms[power]) : weight * pair;
        }
    }
    vreal u = fraction - 0.5F;
    vreal bend = v_fma(v_fma(v_fma(terms[3], u, terms[2]), u, terms[1]), u, terms[0]);
    return v_fma(v_fnma(fraction, fraction, fraction), bend,
                 v_fnma(fraction, taps[3] - taps[4], taps[3]));
}

#endif
