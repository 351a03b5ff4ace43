#include "vmath/exp.h"
#include "vmath/exp2.h"
#include "vmath/expm1.h"
#include "vmath/kernel.h"

BOTH_CLASSES(exp, UNARY, WITH_SPECIALS, BY_PRECISION(4, WHOLE(4)), 4)
BOTH_CLASSES(expm1, UNARY, WITH_SPECIALS, 4, 4)

#if V_SPLITS_ANY_NUMBER
ONE_CLASS(exp2, exp2, false, UNARY, WITH_SPECIALS, BY_PRECISION(4, WHOLE(4)))
ONE_CLASS(exp2_fast, split_exp2, true, UNARY, OF_ANY, 4)
#else
BOTH_CLASSES(exp2, UNARY, WITH_SPECIALS, 4, 4)
#endif
