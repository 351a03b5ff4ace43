/* Names for source that is compiled once for each precision, with WK_BITS set to 32 or 64. */
#ifndef WK_CORE_PRECISION_H
#define WK_CORE_PRECISION_H

#include <wavekern/core.h>

#if WK_BITS == 32
typedef float real;
typedef wk_cf32 complex_real;
typedef int32_t ireal;
typedef uint32_t ureal;
#define BY_PRECISION(f32, f64) f32
#else
typedef double real;
typedef wk_cf64 complex_real;
typedef int64_t ireal;
typedef uint64_t ureal;
#define BY_PRECISION(f32, f64) f64
#endif

#define WK_JOIN_EXPANDED(a, b) a##_##b
#define WK_JOIN(a, b) WK_JOIN_EXPANDED(a, b)
/* exp -> exp_f32 */
#define WK_TYPED(name) WK_JOIN(name, BY_PRECISION(f32, f64))

#endif
