#include "vmath/erf.h"
#include "vmath/loop.h"
#include "vmath/tanh.h"

BOTH_CLASSES(tanh, UNARY, OF_ANY, BY_PRECISION(4, 8), 4)
BOTH_CLASSES(erf, UNARY, OF_ANY, 4, 4)
