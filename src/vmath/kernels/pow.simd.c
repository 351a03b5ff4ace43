#include "vmath/pow.h"
#include "vmath/kernel.h"

BOTH_CLASSES(pow, BINARY, WITH_LONG_SPECIALS, BY_PRECISION(4, 2), BY_PRECISION(WHOLE(8), 2))
