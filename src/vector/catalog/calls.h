/* How an entry point reaches the kernel of a row. The IPP drop-in does so too. */
#ifndef WK_VECTOR_CALLS_H
#define WK_VECTOR_CALLS_H

#include <wavekern/functions.h>

#include "core/common.h"
#include "core/dispatch.h"
#include "simd/shapes.h"

/* wk_add_f32, which each kernel's name starts with. */
#define WK_PUBLIC(name, tag) WK_PASTE(wk_, WK_ROW_NAME(name, tag))

#ifdef __x86_64__
#define WK_KERNELS(function) function##_portable, function##_avx2, function##_avx512
#define WK_BEST_ISA WK_ISA_AVX512
#define WK_BEST_KERNEL(function) WK_PASTE(function, _avx512)
#else
#define WK_KERNELS(function) function##_portable, function##_neon
#define WK_BEST_ISA WK_ISA_NEON
#define WK_BEST_KERNEL(function) WK_PASTE(function, _neon)
#endif

#define WK_DECLARE_KERNELS(result, function, parameters)                                           \
    __attribute__((visibility("hidden"))) __typeof__(result parameters) WK_KERNELS(function)

/* The best path is reached by a direct jump. */
#define WK_CALL_KERNEL(function, arguments)                                                        \
    (__builtin_expect(WK_CURRENT_ISA == WK_BEST_ISA, true) ? WK_BEST_KERNEL(function) arguments    \
                                                           : WK_TABLE(function) arguments)

/* How often each element of a parameter crosses between the core and memory. */
WK_INLINE size_t wk_array_passes(wk_role role)
{
    return role == WK_ROLE_UPDATE ? 2 : role == WK_ROLE_INPUT || role == WK_ROLE_OUTPUT;
}

/* The count from which threads pay: about 50 microseconds of work, which is what waking them can
 * cost. An operation takes about as long as moving a byte from the L2 cache. */
WK_INLINE size_t wk_large_count(size_t bytes, double flops)
{
    return (size_t)(0x1p22 / ((double)bytes + flops));
}

/* In the scope of a row's parameters: whether the call must go through wk_call_in_blocks, because
 * the job is large, or each element would overwrite the smaller ones after it. */
#define WK_NEEDS_BLOCKS(kind, tag, shape, flops)                                                   \
    __builtin_expect(                                                                              \
        kind != WK_KIND_WHOLE &&                                                                   \
            (n >= wk_large_count(WK_##shape(WK_BYTES, tag), flops) ||                              \
             (kind == WK_KIND_ELEMENTWISE && (false WK_##shape(WK_GROWS_IN_PLACE, tag)))),         \
        false)

#define WK_BYTES(role, tag, name) +wk_array_passes(WK_ROLE_##role) * sizeof(WK_C_TYPE_##tag)
#define WK_GROWS_IN_PLACE(role, tag, name)                                                         \
    || (WK_ROLE_##role == WK_ROLE_INPUT && sizeof(WK_C_TYPE_##tag) < sizeof *y &&                  \
        (const void *)WK_ADDRESS_##role name == y)

#define WK_ADDRESS_INPUT
#define WK_ADDRESS_CONSTANT &
#define WK_ADDRESS_OUTPUT
#define WK_ADDRESS_UPDATE
#define WK_ADDRESS_RESULT

#endif
