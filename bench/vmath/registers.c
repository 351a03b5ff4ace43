#include "registers.h"

#ifdef __AVX2__
#define BYTES 32
#define SIZED(name) name##_32
#include "register_loops.h"
#endif

#ifdef __AVX512F__
#define BYTES 64
#define SIZED(name) name##_64
#include "register_loops.h"
#endif

runner register_loop(int library, shape form, int vector_bytes)
{
#ifdef __AVX512F__
    if (vector_bytes == 64)
        return choose_64(library, form);
#endif
#ifdef __AVX2__
    if (vector_bytes == 32)
        return choose_32(library, form);
#endif
    (void)library, (void)form, (void)vector_bytes;
    return NULL;
}
