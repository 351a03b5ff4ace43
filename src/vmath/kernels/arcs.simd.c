#include "vmath/acos.h"
#include "vmath/asin.h"
#include "vmath/atan.h"
#include "vmath/atan2.h"
#include "vmath/kernel.h"

BOTH_CLASSES(asin, UNARY, OF_ANY, BY_PRECISION(2, 4), 4)
BOTH_CLASSES(acos, UNARY, OF_ANY, BY_PRECISION(2, WHOLE(4)), WHOLE(4))
BOTH_CLASSES(atan, UNARY, OF_ANY, BY_PRECISION(4, 3), 4)
BOTH_CLASSES(atan2, BINARY, WITH_SPECIALS, 2, BY_PRECISION(WHOLE(4), 2))
