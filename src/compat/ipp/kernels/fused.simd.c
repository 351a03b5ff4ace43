/* Narrower or joined forms of the primitives. */
#include "compat/ipp/kernels/shapes.h"
#include "simd/convert.h"
#include "vector/kernels/clamp.h"
#include "vector/kernels/polar.h"

WK_INLINE vreal replace_below(vreal x, vreal level, vreal value)
{
    return v_select(v_lt(x, level), value, x);
}

WK_INLINE vreal replace_above(vreal x, vreal level, vreal value)
{
    return v_select(v_gt(x, level), value, x);
}

WK_INLINE vcomplex replace_smaller(vcomplex z, vreal level, vcomplex value)
{
    return v_select_complex(sides_of_magnitude(z, level, level).below, value, z);
}

WK_INLINE vcomplex replace_larger(vcomplex z, vreal level, vcomplex value)
{
    return v_select_complex(sides_of_magnitude(z, level, level).above, value, z);
}

MAP(magnitude_at_least, f, BY_LEVEL, magnitude_at_least)
MAP(magnitude_at_most, f, BY_LEVEL, magnitude_at_most)
MAP(replace_below, f, REPLACE_ONE_SIDE, replace_below)
MAP(replace_above, f, REPLACE_ONE_SIDE, replace_above)
MAP_COMPLEX(replace_below, REPLACE_ONE_SIDE, replace_smaller, 2)
MAP_COMPLEX(replace_above, REPLACE_ONE_SIDE, replace_larger, 2)

/* These two are in the 1-ULP class. */

WK_INLINE vreal close_magnitude(vcomplex z)
{
    if (__builtin_expect(t_any(hypot_special(z.re, z.im)), false))
        return hypot_general(z.re, z.im, false);
    return hypot_ordinary(z.re, z.im, false);
}

WK_INLINE vreal close_phase(vcomplex z)
{
    return phase_in_class(z, false);
}

MAP_COMPLEX(hypot, TO_REAL, close_magnitude, 2)
MAP_COMPLEX(atan2, TO_REAL, close_phase, 1)

WK_INLINE vreal parts_to_magnitude(vreal re, vreal im)
{
    return v_magnitude((vcomplex){re, im});
}

WK_INLINE vcomplex parts_to_polar(vreal re, vreal im)
{
    return magnitude_and_phase((vcomplex){re, im});
}

MAP(parts_to_magnitude, f, BINARY, parts_to_magnitude)
MAP_KERNEL(parts_to_polar, f, TWO_TO_TWO, parts_to_polar, APART, MAP_STORE_TWO, LANES, 1)
MAP_KERNEL(polar_to_parts, f, TWO_TO_TWO, from_polar, APART, MAP_STORE_TWO, LANES, 1)

WK_INLINE vreal scaled_and_truncated(vreal x, vreal scale)
{
    return v_trunc(x * scale);
}

WK_INLINE vreal scaled_and_rounded(vreal x, vreal scale)
{
    return halves_away(x * scale);
}

#define ROUNDINGS(type, shape)                                                                     \
    MAP_TO_INTEGERS(trunc_to_##type, shape, scaled_and_truncated)                                  \
    MAP_TO_INTEGERS(round_to_##type, shape, scaled_and_rounded)

ROUNDINGS(i8, TO_I8)
ROUNDINGS(u8, TO_U8)
ROUNDINGS(i16, TO_I16)
ROUNDINGS(u16, TO_U16)
ROUNDINGS(i32, TO_I32)

#if WK_BITS == 32
WK_INLINE vreal saturated(vreal x)
{
    return clamp(x, v_set(-FLT_MAX), v_set(FLT_MAX));
}

MAP(convert_saturated, f, CONVERT, saturated)
#endif
