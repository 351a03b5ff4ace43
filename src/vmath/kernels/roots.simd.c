#include "vmath/hypot.h"
#include "vmath/loop.h"

ONE_CLASS(hypot, hypot, false, BINARY, WITH_SPECIALS, 4)
ONE_CLASS(hypot_fast, unsorted_hypot, true, BINARY, WITH_SPECIALS, BY_PRECISION(4, 2))

#if V_HAS_ROOT_ESTIMATE
ONE_CLASS(sqrt, sqrt, false, UNARY, WITH_SPECIALS, 4)
ONE_CLASS(sqrt_fast, sqrt, true, UNARY, OF_ANY, BY_PRECISION(2, 4))
ONE_CLASS(rsqrt, rsqrt, false, UNARY, WITH_SPECIALS, 8)
ONE_CLASS(rsqrt_fast, estimated_rsqrt, true, UNARY, OF_ANY, BY_PRECISION(4, 8))
#else
BOTH_CLASSES(sqrt, UNARY, OF_ANY, 4, 4)
BOTH_CLASSES(rsqrt, UNARY, WITH_SPECIALS, 4, 4)
#endif
