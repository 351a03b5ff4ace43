/* Magnitude and phase. */
#include "vector/magnitude.h"

MAP_LONG(magnitude, cf, TO_REAL, v_magnitude)
