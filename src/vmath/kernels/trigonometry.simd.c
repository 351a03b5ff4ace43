#include "vmath/cos.h"
#include "vmath/kernel.h"
#include "vmath/sin.h"
#include "vmath/sincos.h"
#include "vmath/tan.h"

BOTH_CLASSES(sin, UNARY, WITH_SPECIALS, BY_PRECISION(2, WHOLE(3)), 4)
BOTH_CLASSES(cos, UNARY, WITH_SPECIALS, 2, 4)
BOTH_CLASSES(tan, UNARY, WITH_SPECIALS, BY_PRECISION(4, 2), 4)
BOTH_CLASSES(sincos, TWO_RESULTS, WITH_SPECIALS, BY_PRECISION(2, 1), 3)
ONE_CLASS(cis, sincos, false, TO_COMPLEX, WITH_SPECIALS, 2)
ONE_CLASS(cis_fast, sincos, true, TO_COMPLEX, WITH_SPECIALS, 3)
