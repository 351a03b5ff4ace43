/* Built for AVX-512, since clang passes wide vectors in registers only then. */
#include "svml/callers.h"

#define CALLER(bytes, isa)                                                                         \
    __attribute__((target(isa))) void call_##bytes(void *code, const lanes *a, const lanes *b,     \
                                                   lanes *y)                                       \
    {                                                                                              \
        typedef double vector __attribute__((vector_size(bytes), aligned(8), may_alias));          \
        *(vector *)y = ((vector(*)(vector, vector))code)(*(const vector *)a, *(const vector *)b);  \
    }

CALLER(16, "no-avx")
CALLER(32, "no-avx512f")
CALLER(64, "avx512f")
