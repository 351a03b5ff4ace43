#include "vmath/kernel.h"
#include "vmath/log.h"
#include "vmath/log10.h"
#include "vmath/log1p.h"
#include "vmath/log2.h"

BOTH_CLASSES(log, UNARY, WITH_SPECIALS, BY_PRECISION(4, 3), BY_PRECISION(4, 2))
BOTH_CLASSES(log2, UNARY, WITH_SPECIALS, 4, BY_PRECISION(4, 2))
BOTH_CLASSES(log10, UNARY, WITH_SPECIALS, 4, BY_PRECISION(4, 2))
BOTH_CLASSES(log1p, UNARY, WITH_SPECIALS, BY_PRECISION(4, 2), BY_PRECISION(4, 2))
