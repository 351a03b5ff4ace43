#include "vmath/pow.h"
#include "vmath/loop.h"

BOTH_CLASSES(pow, BINARY, WITH_SPECIALS, 8, BY_PRECISION(8, 4))
