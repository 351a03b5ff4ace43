/* |z|, for z of any size. */
#ifndef WK_VECTOR_MAGNITUDE_H
#define WK_VECTOR_MAGNITUDE_H

#include "vector/kernels/parts.h"
#include "vmath/hypot.h"

/* The instruction is the faster in single precision, and an estimate in double. */
WK_INLINE vreal root_of_power(vreal power)
{
    return BY_PRECISION(v_sqrt, sqrt_nearly)(power);
}

WK_INLINE vreal v_magnitude(vcomplex z)
{
    vmask special = t_mask(hypot_special(z.re, z.im));
    if (__builtin_expect(m_any(special), false))
        return v_select(special, hypot_general(z.re, z.im, false),
                        root_of_power(v_power(v_one_where(special, z))));
    return root_of_power(v_power(z));
}

#endif
