#include "vmath/log.h"
#include "vmath/log10.h"
#include "vmath/log1p.h"
#include "vmath/log2.h"
#include "vmath/loop.h"

BOTH_CLASSES(log, UNARY)
BOTH_CLASSES(log2, UNARY)
BOTH_CLASSES(log10, UNARY)
BOTH_CLASSES(log1p, UNARY)
