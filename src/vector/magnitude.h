/* |z|, for z of any size. */
#ifndef WK_VECTOR_MAGNITUDE_H
#define WK_VECTOR_MAGNITUDE_H

#include "vector/parts.h"
#include "vmath/hypot.h"

WK_INLINE vreal v_magnitude(vcomplex z)
{
    vmask special = hypot_is_special(z.re, z.im);
    if (__builtin_expect(m_any(special), false))
        return v_select(special, hypot_general(z.re, z.im, false),
                        v_sqrt(v_power(v_or_one(m_not(special), z))));
    return v_sqrt(v_power(z));
}

#endif
