#include "vmath/erf.h"
#include "vmath/kernel.h"
#include "vmath/tanh.h"

BOTH_CLASSES(tanh, UNARY, OF_ANY, 4, 4)
BOTH_CLASSES(erf, UNARY, OF_ANY, 4, BY_PRECISION(4, WHOLE(4)))
