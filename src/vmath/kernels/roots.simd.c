#include "vmath/hypot.h"
#include "vmath/loop.h"

BOTH_CLASSES(hypot, BINARY)
ONE_CLASS(sqrt, sqrt, UNARY, false, V_HAS_ROOT_ESTIMATE)
ONE_CLASS(sqrt_fast, sqrt, UNARY, true, false)
ONE_CLASS(rsqrt, rsqrt, UNARY, false, true)
ONE_CLASS(rsqrt_fast, rsqrt, UNARY, true, !V_HAS_ROOT_ESTIMATE)
