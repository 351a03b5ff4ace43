/* Chooses among the tables that a .simd.c file exports, one for each instruction set.
 *
 *   in the header:   WK_DECLARE_TABLES(grid_kernels, wk_grid_kernels_f32);
 *   in grid.simd.c:  const grid_kernels WK_NAME(wk_grid_kernels) = {...};
 *   in grid.c:       WK_TABLE(wk_grid_kernels_f32)->spread(...);
 */
#ifndef WK_CORE_DISPATCH_H
#define WK_CORE_DISPATCH_H

#include <wavekern/core.h>

#ifdef WK_IN_LIBWAVEKERN
/* A call on 16 elements would notice the cost of wk_get_isa(). */
extern __attribute__((visibility("hidden"))) wk_isa wk_current_isa;
#define WK_CURRENT_ISA wk_current_isa
#else
#define WK_CURRENT_ISA (*wk_isa_in_use)
#endif

#ifdef __x86_64__
#define WK_DECLARE_TABLES(type, name)                                                              \
    extern __attribute__((visibility("hidden"))) const type name##_portable, name##_avx2,          \
        name##_avx512
#define WK_TABLE(name)                                                                             \
    (WK_CURRENT_ISA == WK_ISA_AVX512 ? &name##_avx512                                              \
     : WK_CURRENT_ISA == WK_ISA_AVX2 ? &name##_avx2                                                \
                                     : &name##_portable)
#else
#define WK_DECLARE_TABLES(type, name)                                                              \
    extern __attribute__((visibility("hidden"))) const type name##_portable, name##_neon
#define WK_TABLE(name) (WK_CURRENT_ISA == WK_ISA_NEON ? &name##_neon : &name##_portable)
#endif

#endif
