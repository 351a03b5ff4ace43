/* Thresholds. NaN fails every comparison, and so passes through. */
#include <math.h>

#include "simd/compare.h"
#include "vector/magnitude.h"

WK_INLINE vreal minimum(vreal a, vreal b)
{
    return v_select(v_eq(b, b), v_lesser_or_second(b, a), b);
}

WK_INLINE vreal maximum(vreal a, vreal b)
{
    return v_select(v_eq(b, b), v_greater_or_second(b, a), b);
}

/* x, unless `measure` is outside the limits. */
WK_INLINE vreal replace_by(vreal measure, vreal x, vreal low, vreal high, vreal below, vreal above)
{
    return v_select(v_lt(measure, low), below, v_select(v_gt(measure, high), above, x));
}

WK_INLINE vreal replace_outside(vreal x, vreal low, vreal high, vreal below, vreal above)
{
    return replace_by(x, x, low, high, below, above);
}

WK_INLINE vreal clamp(vreal x, vreal low, vreal high)
{
    return v_greater_or_second(low, v_lesser_or_second(high, x));
}

WK_INLINE vreal replace_magnitude(vreal x, vreal low, vreal high, vreal below, vreal above)
{
    return replace_by(v_abs(x), x, low, high, below, above);
}

WK_INLINE vreal clamp_real_magnitude(vreal x, vreal low, vreal high)
{
    return v_with_sign_of(clamp(v_abs(x), low, high), x);
}

MAP(minimum, f, BINARY, minimum)
MAP(maximum, f, BINARY, maximum)
MAP(replace_outside, f, REPLACE, replace_outside)
MAP(clamp, f, CLAMP, clamp)
MAP(replace_magnitude, f, REPLACE, replace_magnitude)
MAP(clamp_magnitude, f, CLAMP, clamp_real_magnitude)

WK_INLINE vcomplex replace_complex(vcomplex z, vreal low, vreal high, vcomplex below,
                                   vcomplex above)
{
    vreal size = v_magnitude(z);
    return (vcomplex){replace_by(size, z.re, low, high, below.re, above.re),
                      replace_by(size, z.im, low, high, below.im, above.im)};
}

static __attribute__((noinline, cold)) vcomplex WK_NAME(wk_clamp_magnitude_rare)(vreal re, vreal im,
                                                                                 vreal size)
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
    vreal size = v_magnitude(z);
    vmask outside = v_lt(size, low) | v_gt(size, high), usual = v_is_moderate(z);
    vreal wanted = v_select(outside, clamp(size, low, high), v_set(1));
    vcomplex direction = v_or_one(usual, z);
    vreal shrink = 1 / v_select(usual, size, v_set(1));
    vcomplex held = {direction.re * shrink * wanted, direction.im * shrink * wanted};
    vmask rare = outside & m_not(usual | v_is_zero(z));
    if (__builtin_expect(m_any(rare), false))
        held = v_select_complex(rare, WK_NAME(wk_clamp_magnitude_rare)(z.re, z.im, wanted), held);
    return v_select_complex(outside, held, z);
}

MAP_HEAVY(replace_magnitude, cf, REPLACE, replace_complex)
MAP_HEAVY(clamp_magnitude, cf, CLAMP, clamp_complex)
