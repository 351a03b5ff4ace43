/* Magnitude and phase, from the fast class of the vector math. */
#ifndef WK_VECTOR_POLAR_H
#define WK_VECTOR_POLAR_H

#include "vector/kernels/magnitude.h"
#include "vmath/atan2.h"
#include "vmath/sincos.h"

WK_INLINE vreal phase_in_class(vcomplex z, bool fast)
{
    if (__builtin_expect(t_any(atan2_special(z.im, z.re)), false))
        return atan2_general(z.im, z.re, fast);
    return atan2_ordinary(z.im, z.re, fast);
}

WK_INLINE vreal phase(vcomplex z)
{
    return phase_in_class(z, true);
}

WK_INLINE vcomplex magnitude_and_phase(vcomplex z)
{
    return (vcomplex){v_magnitude(z), phase(z)};
}

WK_INLINE vcomplex from_polar(vreal size, vreal radians)
{
    bool is_rare = __builtin_expect(t_any(sincos_special(radians)), false);
    sine_and_cosine unit = is_rare ? sincos_general(radians, true) : sincos_ordinary(radians, true);
    return (vcomplex){size * unit.cosine, size * unit.sine};
}

#endif
