/* Seismic Unix's eight-point least-squares interpolator, with polynomials for its table.
 *
 * At a fraction f past sample 3, the result is the linear one plus a bend times q = f (1 - f), so a
 * whole sample is reproduced exactly. The bend weighs the sums of mirrored taps by level + rise q,
 * and one mix of their differences by (f - 1/2) (odd[0] + odd[1] q). */
#ifndef WK_SEISMIC_SINC_H
#define WK_SEISMIC_SINC_H

#include "simd/simd.h"

enum { SINC_TAPS = 8, SINC_BEFORE = 3 };

WK_INLINE vreal sinc_interpolate(const vreal taps[SINC_TAPS], vreal fraction)
{
    /* From tools/sinc_coefficients.py. */
    static const float level[] = {-0.03841219F, 0.17060416F, -0.56686090F, 0.43183136F};
    static const float rise[] = {-0.03267409F, 0.12696552F, -0.21731211F, 0.12041511F};
    static const float mix[] = {-0.01178907F, 0.07986144F, -0.44027296F};
    static const float odd[] = {-0.85073598F, -0.24421195F};

    vreal q = v_fnma(fraction, fraction, fraction), fall = taps[3] - taps[4];
    vreal sums = v_fma(q, v_set(rise[3]), v_set(level[3])) * (taps[3] + taps[4]);
    vreal differences = fall;
    UNROLL
    for (int j = 0; j < SINC_BEFORE; j++) {
        sums = v_fma(v_fma(q, v_set(rise[j]), v_set(level[j])), taps[j] + taps[7 - j], sums);
        differences = v_fma(v_set(mix[j]), taps[j] - taps[7 - j], differences);
    }
    vreal odd_weight = (fraction - 0.5F) * v_fma(q, v_set(odd[1]), v_set(odd[0]));
    return v_fma(q, v_fma(odd_weight, differences, sums), v_fnma(fraction, fall, taps[3]));
}

#endif
