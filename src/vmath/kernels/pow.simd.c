#include "vmath/pow.h"
#include "vmath/kernel.h"

BOTH_CLASSES(pow, BINARY, WITH_LONG_SPECIALS, 4, BY_PRECISION(4, 2))
