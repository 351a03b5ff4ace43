/* The entries for 128 and 256 bits. Their callers may be built for plain SSE2 or AVX, so they run
 * the AVX2 code where the CPU has it, and the portable code elsewhere. */
#include "names.h"

/* The lanes' type makes no difference to how a vector is passed. */
typedef double xmm __attribute__((vector_size(16)));
typedef double ymm __attribute__((vector_size(32)));
typedef xmm xmm_function(xmm a, xmm b);
typedef ymm ymm_function(ymm a, ymm b);

/* The file is built for AVX, since clang passes 256 bits in a register only then. */
#define SSE2 __attribute__((target("no-avx,no-sse3")))

static bool has_avx2;

__attribute__((constructor)) static SSE2 void choose_path(void)
{
    has_avx2 = wk_get_isa() >= WK_ISA_AVX2;
}

/* The upper lanes repeat the lower, so that they raise no flags of their own. */
static __attribute__((noinline)) xmm wk_svml_widen(xmm a, xmm b, ymm_function *f)
{
    ymm y = f((ymm){a[0], a[1], a[0], a[1]}, (ymm){b[0], b[1], b[0], b[1]});
    return (xmm){y[0], y[1]};
}

static __attribute__((noinline)) ymm wk_svml_by_halves(ymm a, ymm b, xmm_function *f)
{
    xmm low = f((xmm){a[0], a[1]}, (xmm){b[0], b[1]});
    xmm high = f((xmm){a[2], a[3]}, (xmm){b[2], b[3]});
    return (ymm){low[0], low[1], high[0], high[1]};
}

#define DEFINE(name)                                                                               \
    __attribute__((visibility("hidden"))) xmm_function name##_portable;                            \
    __attribute__((visibility("hidden"))) ymm_function name##_avx2;                                \
    static SSE2 xmm name##_128(xmm a, xmm b)                                                       \
    {                                                                                              \
        return has_avx2 ? wk_svml_widen(a, b, name##_avx2) : name##_portable(a, b);                \
    }                                                                                              \
    static ymm name##_256(ymm a, ymm b)                                                            \
    {                                                                                              \
        return has_avx2 ? name##_avx2(a, b) : wk_svml_by_halves(a, b, name##_portable);            \
    }

#define IN_PRECISION(accurate, fast, text, shape, f, lanes_128, lanes_256)                         \
    DEFINE(accurate)                                                                               \
    DEFINE(fast)                                                                                   \
    EXPORT_SVML(accurate##_128, fast##_128, text, f, lanes_128)                                    \
    EXPORT_SVML(accurate##_256, fast##_256, text, f, lanes_256)                                    \
    EXPORT_VECTOR_ABI(fast##_128, b, text, f, lanes_128, shape)                                    \
    EXPORT_VECTOR_ABI(fast##_256, c, text, f, lanes_256, shape)                                    \
    EXPORT_VECTOR_ABI(fast##_256, d, text, f, lanes_256, shape)

#define ENTRY(name, text, shape, kind)                                                             \
    IN_PRECISION(wk_svml_##name##_f32, wk_svml_##name##_fast_f32, text, shape, "f", "4", "8")      \
    IN_PRECISION(wk_svml_##name##_f64, wk_svml_##name##_fast_f64, text, shape, "", "2", "4")
#include "entries.def"
