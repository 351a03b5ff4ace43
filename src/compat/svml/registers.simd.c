/* The math functions on one vector register. Those of AVX-512 are exported as they are; narrow.c
 * chooses between the others. */
#include "names.h"
#include "vmath/acos.h"
#include "vmath/atan.h"
#include "vmath/cos.h"
#include "vmath/erf.h"
#include "vmath/exp2.h"
#include "vmath/hypot.h"
#include "vmath/log10.h"
#include "vmath/log1p.h"
#include "vmath/log2.h"
#include "vmath/pow.h"
#include "vmath/sin.h"
#include "vmath/tan.h"
#include "vmath/tanh.h"

/* Intel's compilers count on zmm16 to zmm31 surviving a call. gcc is told to leave them alone.
 * clang has a convention that saves them but not rbp, r12 and r13, so an ordinary function, which
 * saves those, wraps the work. */
#if defined(WK_SIMD_AVX512) && defined(__clang__)
#define CONVENTION __attribute__((intel_ocl_bicc))
#define WORK static __attribute__((noinline)) CONVENTION
#else
#define CONVENTION
#define WORK WK_INLINE
#endif

#define PARAMETERS (vreal a, __attribute__((unused)) vreal b)
#define INPUTS_UNARY a
#define INPUTS_BINARY a, b

#define DEFINE_ENTRY(row)                                                                          \
    vreal WK_NAME(wk_svml_##row) PARAMETERS;                                                       \
    vreal WK_NAME(wk_svml_##row) PARAMETERS                                                        \
    {                                                                                              \
        return WK_NAME(wk_svml_##row##_work)(a, b);                                                \
    }

#define DEFINE_OF_ANY(row, name, fast, shape)                                                      \
    WORK vreal WK_NAME(wk_svml_##row##_work) PARAMETERS                                            \
    {                                                                                              \
        return name##_finish(name##_reduce(INPUTS_##shape, fast), fast);                           \
    }                                                                                              \
    DEFINE_ENTRY(row)

#define DEFINE_WITH_SPECIALS(row, name, fast, shape)                                               \
    static __attribute__((noinline)) CONVENTION vreal WK_NAME(wk_svml_##row##_general) PARAMETERS  \
    {                                                                                              \
        return name##_general(INPUTS_##shape, fast);                                               \
    }                                                                                              \
    WORK vreal WK_NAME(wk_svml_##row##_work) PARAMETERS                                            \
    {                                                                                              \
        if (__builtin_expect(t_any(name##_special(INPUTS_##shape)), false))                        \
            return WK_NAME(wk_svml_##row##_general)(a, b);                                         \
        return name##_finish(name##_reduce(INPUTS_##shape, fast), fast);                           \
    }                                                                                              \
    DEFINE_ENTRY(row)

#ifdef WK_SIMD_AVX512
#define EXPORT_WIDE(accurate, fast, text, shape)                                                   \
    EXPORT_SVML(accurate, fast, text, BY_PRECISION("f", ""), BY_PRECISION("16", "8"))              \
    EXPORT_VECTOR_ABI(fast, e, text, BY_PRECISION("f", ""), BY_PRECISION("16", "8"), shape)
#else
#define EXPORT_WIDE(accurate, fast, text, shape)
#endif

#define ENTRY(name, text, shape, kind)                                                             \
    DEFINE_##kind(name, name, false, shape) DEFINE_##kind(name##_fast, name, true, shape)          \
        EXPORT_WIDE(WK_NAME(wk_svml_##name), WK_NAME(wk_svml_##name##_fast), text, shape)
#include "entries.def"
