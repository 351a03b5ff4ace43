#ifndef WK_WGRID_CIS_H
#define WK_WGRID_CIS_H

#include <math.h>

#include "simd/simd.h"

WK_INLINE void cis(const real *angle, complex_real *z, size_t n)
{
    for (size_t i = 0; i < n; i++)
        BY_PRECISION(sincosf, sincos)(angle[i], &z[i].im, &z[i].re);
}

#endif
