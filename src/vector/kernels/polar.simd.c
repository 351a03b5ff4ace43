#include "vector/kernels/polar.h"

MAP_COMPLEX(magnitude, TO_REAL, v_magnitude, 1)
MAP_COMPLEX(phase, TO_REAL, phase, 1)
MAP_TWO(to_polar, cf, TWO_RESULTS, magnitude_and_phase)
MAP_HEAVY(from_polar, f, JOIN_PARTS, from_polar)
