#include "vmath/cos.h"
#include "vmath/loop.h"
#include "vmath/sin.h"
#include "vmath/sincos.h"
#include "vmath/tan.h"

BOTH_CLASSES(sin, UNARY)
BOTH_CLASSES(cos, UNARY)
BOTH_CLASSES(tan, UNARY)
BOTH_CLASSES(sincos, TWO_RESULTS)
ONE_CLASS(cis, sincos, TO_COMPLEX, false, true)
ONE_CLASS(cis_fast, sincos, TO_COMPLEX, true, true)
