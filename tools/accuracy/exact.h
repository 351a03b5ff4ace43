#ifndef WK_TOOLS_ACCURACY_EXACT_H
#define WK_TOOLS_ACCURACY_EXACT_H

#include "subjects.h"

/* As ulp_error(), from the result that MPFR gives. */
double exact_error(variant v, input x, double got);

#endif
