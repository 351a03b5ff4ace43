#include "vmath/pow.h"
#include "vmath/loop.h"

BOTH_CLASSES(pow, BINARY)
