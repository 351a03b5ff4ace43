/* Numbers held between limits. NaN fails every comparison, and so passes through. */
#ifndef WK_VECTOR_CLAMP_H
#define WK_VECTOR_CLAMP_H

#include "vector/kernels/magnitude.h"

WK_INLINE vreal clamp(vreal x, vreal low, vreal high)
{
    return v_greater_or_second(low, v_lesser_or_second(high, x));
}

WK_INLINE vreal magnitude_at_least(vreal x, vreal low)
{
    return v_with_sign_of(v_greater_or_second(low, v_abs(x)), x);
}

WK_INLINE vreal magnitude_at_most(vreal x, vreal high)
{
    return v_with_sign_of(v_lesser_or_second(high, v_abs(x)), x);
}

WK_INLINE vreal clamp_real_magnitude(vreal x, vreal low, vreal high)
{
    return v_with_sign_of(clamp(v_abs(x), low, high), x);
}

typedef struct {
    vmask below, above;
} sides;

WK_INLINE sides sides_of(vreal measure, vreal low, vreal high)
{
    return (sides){v_lt(measure, low), v_gt(measure, high)};
}

/* The square of a limit, or else of a number that is beyond the same moderate magnitudes. */
WK_INLINE vreal limit_of_power(vreal limit)
{
    vreal held = clamp(limit, v_set(MODERATE_LOWEST / 2), v_set(MODERATE_HIGHEST * 2));
    return held * held;
}

/* Where |z| is outside the limits. For a moderate z, that takes no root. */
WK_INLINE sides sides_of_magnitude(vcomplex z, vreal low, vreal high)
{
    vreal low_power = limit_of_power(low), high_power = limit_of_power(high);
    vmask rare = v_is_extreme(z);
    if (__builtin_expect(!m_any(rare), true))
        return sides_of(v_power(z), low_power, high_power);
    return sides_of(v_select(rare, v_magnitude(z), v_power(v_one_where(rare, z))),
                    v_select(rare, low, low_power), v_select(rare, high, high_power));
}

static __attribute__((noinline, cold, unused)) vcomplex
WK_NAME(wk_clamp_magnitude_rare)(vreal re, vreal im, vreal size)
{
    vcomplex z = {re, im};
    for (int lane = 0; lane < LANES; lane++) {
        double phase = re[lane] == 0 && im[lane] == 0 ? 0 : atan2(im[lane], re[lane]);
        z.re[lane] = size[lane] * cos(phase);
        z.im[lane] = size[lane] * sin(phase);
    }
    return z;
}

WK_INLINE vcomplex clamp_complex(vcomplex z, vreal low, vreal high)
{
    sides s = sides_of_magnitude(z, low, high);
    vmask outside = s.below | s.above, extreme = v_is_extreme(z);
    if (!m_any(outside))
        return z;
    vreal wanted = v_select(s.below, low, v_select(s.above, high, v_set(1)));
    vcomplex direction = v_one_where(extreme, z);
    vreal shrink = 1 / root_of_power(v_power(direction));
    vcomplex held = {direction.re * shrink * wanted, direction.im * shrink * wanted};
    vmask rare = outside & extreme & m_not(v_is_zero(z));
    if (__builtin_expect(m_any(rare), false))
        held = v_select_complex(rare, WK_NAME(wk_clamp_magnitude_rare)(z.re, z.im, wanted), held);
    return v_select_complex(outside, held, z);
}

#endif
