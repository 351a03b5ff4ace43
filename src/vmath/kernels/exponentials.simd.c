#include "vmath/exp.h"
#include "vmath/exp2.h"
#include "vmath/expm1.h"
#include "vmath/loop.h"

BOTH_CLASSES(exp, UNARY)
BOTH_CLASSES(exp2, UNARY)
BOTH_CLASSES(expm1, UNARY)
