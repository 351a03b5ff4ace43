#include "vmath/hypot.h"
#include "vmath/kernel.h"

BOTH_CLASSES(hypot, BINARY, WITH_SPECIALS, 4, 4)

#if V_HAS_ROOT_ESTIMATE
ONE_CLASS(sqrt, newton_sqrt, false, UNARY, WITH_SHARED_WORK, WHOLE(4))
ONE_CLASS(sqrt_fast, sqrt, true, UNARY, OF_ANY, 2)
ONE_CLASS(rsqrt, rsqrt, false, UNARY, WITH_SPECIALS, 4)
ONE_CLASS(rsqrt_fast, estimated_rsqrt, true, UNARY, OF_ANY, 4)
#elif V_HAS_COARSE_ROOT_ESTIMATE
ONE_CLASS(sqrt, sqrt, false, UNARY, OF_ANY, 4)
ONE_CLASS(sqrt_fast, coarse_sqrt, true, UNARY, WITH_SPECIALS, 4)
BOTH_CLASSES(rsqrt, UNARY, WITH_SPECIALS, 4, 4)
#else
BOTH_CLASSES(sqrt, UNARY, OF_ANY, 4, 4)
BOTH_CLASSES(rsqrt, UNARY, WITH_SPECIALS, 4, 4)
#endif
