#include "vmath/erf.h"
#include "vmath/loop.h"
#include "vmath/tanh.h"

BOTH_CLASSES(tanh, UNARY)
BOTH_CLASSES(erf, UNARY)
