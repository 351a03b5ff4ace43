/* Elementary functions over arrays, in two classes of accuracy:
 *
 *   wk_exp_f64       within 1 ULP, with the same bits on AVX-512, AVX2 and NEON
 *   wk_exp_fast_f64  within 4 ULP
 *
 * Both take the whole range, subnormals included, and give the special values of C's Annex F.
 * They raise the invalid, divide-by-zero and overflow flags just where C's functions do, and
 * leave errno alone. As C allows, a tiny input may raise underflow.
 * They assume the default rounding mode.
 *
 * Any alignment and any count is valid. An output may be the same array as an input, but may not
 * overlap one otherwise. A result does not depend on its place in the array or on the thread
 * count. Long arrays use up to wk_get_threads() threads. */
#ifndef WAVEKERN_VMATH_H
#define WAVEKERN_VMATH_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* e^x. */
WK_API void wk_exp_f32(const float *x, float *y, size_t n);
WK_API void wk_exp_f64(const double *x, double *y, size_t n);
WK_API void wk_exp_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_exp_fast_f64(const double *x, double *y, size_t n);

/* 2^x. */
WK_API void wk_exp2_f32(const float *x, float *y, size_t n);
WK_API void wk_exp2_f64(const double *x, double *y, size_t n);
WK_API void wk_exp2_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_exp2_fast_f64(const double *x, double *y, size_t n);

/* e^x - 1, accurate near zero. */
WK_API void wk_expm1_f32(const float *x, float *y, size_t n);
WK_API void wk_expm1_f64(const double *x, double *y, size_t n);
WK_API void wk_expm1_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_expm1_fast_f64(const double *x, double *y, size_t n);

/* The natural logarithm. */
WK_API void wk_log_f32(const float *x, float *y, size_t n);
WK_API void wk_log_f64(const double *x, double *y, size_t n);
WK_API void wk_log_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_log_fast_f64(const double *x, double *y, size_t n);

/* The logarithm to base 2. */
WK_API void wk_log2_f32(const float *x, float *y, size_t n);
WK_API void wk_log2_f64(const double *x, double *y, size_t n);
WK_API void wk_log2_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_log2_fast_f64(const double *x, double *y, size_t n);

/* The logarithm to base 10. */
WK_API void wk_log10_f32(const float *x, float *y, size_t n);
WK_API void wk_log10_f64(const double *x, double *y, size_t n);
WK_API void wk_log10_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_log10_fast_f64(const double *x, double *y, size_t n);

/* log(1 + x), accurate near zero. */
WK_API void wk_log1p_f32(const float *x, float *y, size_t n);
WK_API void wk_log1p_f64(const double *x, double *y, size_t n);
WK_API void wk_log1p_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_log1p_fast_f64(const double *x, double *y, size_t n);

/* x^p. */
WK_API void wk_pow_f32(const float *x, const float *p, float *y, size_t n);
WK_API void wk_pow_f64(const double *x, const double *p, double *y, size_t n);
WK_API void wk_pow_fast_f32(const float *x, const float *p, float *y, size_t n);
WK_API void wk_pow_fast_f64(const double *x, const double *p, double *y, size_t n);

/* The sine of x radians. */
WK_API void wk_sin_f32(const float *x, float *y, size_t n);
WK_API void wk_sin_f64(const double *x, double *y, size_t n);
WK_API void wk_sin_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_sin_fast_f64(const double *x, double *y, size_t n);

/* The cosine. */
WK_API void wk_cos_f32(const float *x, float *y, size_t n);
WK_API void wk_cos_f64(const double *x, double *y, size_t n);
WK_API void wk_cos_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_cos_fast_f64(const double *x, double *y, size_t n);

/* Both, in less time than two calls take. */
WK_API void wk_sincos_f32(const float *x, float *sine, float *cosine, size_t n);
WK_API void wk_sincos_f64(const double *x, double *sine, double *cosine, size_t n);
WK_API void wk_sincos_fast_f32(const float *x, float *sine, float *cosine, size_t n);
WK_API void wk_sincos_fast_f64(const double *x, double *sine, double *cosine, size_t n);

/* The complex exponential of a phase: cos x + i sin x. */
WK_API void wk_cis_f32(const float *x, wk_cf32 *z, size_t n);
WK_API void wk_cis_f64(const double *x, wk_cf64 *z, size_t n);
WK_API void wk_cis_fast_f32(const float *x, wk_cf32 *z, size_t n);
WK_API void wk_cis_fast_f64(const double *x, wk_cf64 *z, size_t n);

/* The tangent. */
WK_API void wk_tan_f32(const float *x, float *y, size_t n);
WK_API void wk_tan_f64(const double *x, double *y, size_t n);
WK_API void wk_tan_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_tan_fast_f64(const double *x, double *y, size_t n);

/* The arc sine, from -pi/2 to pi/2. */
WK_API void wk_asin_f32(const float *x, float *y, size_t n);
WK_API void wk_asin_f64(const double *x, double *y, size_t n);
WK_API void wk_asin_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_asin_fast_f64(const double *x, double *y, size_t n);

/* The arc cosine, from 0 to pi. */
WK_API void wk_acos_f32(const float *x, float *y, size_t n);
WK_API void wk_acos_f64(const double *x, double *y, size_t n);
WK_API void wk_acos_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_acos_fast_f64(const double *x, double *y, size_t n);

/* The arc tangent, from -pi/2 to pi/2. */
WK_API void wk_atan_f32(const float *x, float *y, size_t n);
WK_API void wk_atan_f64(const double *x, double *y, size_t n);
WK_API void wk_atan_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_atan_fast_f64(const double *x, double *y, size_t n);

/* The angle of the point (x, y), from -pi to pi. As in C, y comes first. */
WK_API void wk_atan2_f32(const float *y, const float *x, float *angle, size_t n);
WK_API void wk_atan2_f64(const double *y, const double *x, double *angle, size_t n);
WK_API void wk_atan2_fast_f32(const float *y, const float *x, float *angle, size_t n);
WK_API void wk_atan2_fast_f64(const double *y, const double *x, double *angle, size_t n);

/* The hyperbolic tangent. */
WK_API void wk_tanh_f32(const float *x, float *y, size_t n);
WK_API void wk_tanh_f64(const double *x, double *y, size_t n);
WK_API void wk_tanh_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_tanh_fast_f64(const double *x, double *y, size_t n);

/* The error function. */
WK_API void wk_erf_f32(const float *x, float *y, size_t n);
WK_API void wk_erf_f64(const double *x, double *y, size_t n);
WK_API void wk_erf_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_erf_fast_f64(const double *x, double *y, size_t n);

/* The square root. The 1-ULP class rounds it correctly. */
WK_API void wk_sqrt_f32(const float *x, float *y, size_t n);
WK_API void wk_sqrt_f64(const double *x, double *y, size_t n);
WK_API void wk_sqrt_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_sqrt_fast_f64(const double *x, double *y, size_t n);

/* 1 / sqrt(x). */
WK_API void wk_rsqrt_f32(const float *x, float *y, size_t n);
WK_API void wk_rsqrt_f64(const double *x, double *y, size_t n);
WK_API void wk_rsqrt_fast_f32(const float *x, float *y, size_t n);
WK_API void wk_rsqrt_fast_f64(const double *x, double *y, size_t n);

/* sqrt(a^2 + b^2), with no overflow or underflow on the way. */
WK_API void wk_hypot_f32(const float *a, const float *b, float *y, size_t n);
WK_API void wk_hypot_f64(const double *a, const double *b, double *y, size_t n);
WK_API void wk_hypot_fast_f32(const float *a, const float *b, float *y, size_t n);
WK_API void wk_hypot_fast_f64(const double *a, const double *b, double *y, size_t n);

#ifdef __cplusplus
}
#endif
#endif
