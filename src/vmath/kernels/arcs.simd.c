#include "vmath/acos.h"
#include "vmath/asin.h"
#include "vmath/atan.h"
#include "vmath/atan2.h"
#include "vmath/loop.h"

BOTH_CLASSES(asin, UNARY)
BOTH_CLASSES(acos, UNARY)
BOTH_CLASSES(atan, UNARY)
BOTH_CLASSES(atan2, BINARY)
