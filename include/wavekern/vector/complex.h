/* Complex numbers. The rules that all primitives share are in <wavekern/vector.h>. */
#ifndef WAVEKERN_VECTOR_COMPLEX_H
#define WAVEKERN_VECTOR_COMPLEX_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* y = x + 0i */
WK_API void wk_real_to_complex_f32(const float *x, wk_cf32 *y, size_t n);
WK_API void wk_real_to_complex_f64(const double *x, wk_cf64 *y, size_t n);

/* y = a + bi */
WK_API void wk_join_f32(const float *a, const float *b, wk_cf32 *y, size_t n);
WK_API void wk_join_f64(const double *a, const double *b, wk_cf64 *y, size_t n);

/* y = re(x), y2 = im(x) */
WK_API void wk_split_cf32(const wk_cf32 *x, float *y, float *y2, size_t n);
WK_API void wk_split_cf64(const wk_cf64 *x, double *y, double *y2, size_t n);

/* y = re(x) */
WK_API void wk_real_part_cf32(const wk_cf32 *x, float *y, size_t n);
WK_API void wk_real_part_cf64(const wk_cf64 *x, double *y, size_t n);

/* y = im(x) */
WK_API void wk_imag_part_cf32(const wk_cf32 *x, float *y, size_t n);
WK_API void wk_imag_part_cf64(const wk_cf64 *x, double *y, size_t n);

/* y = conj(x) */
WK_API void wk_conj_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_conj_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y = a conj(b) */
WK_API void wk_mul_conj_cf32(const wk_cf32 *a, const wk_cf32 *b, wk_cf32 *y, size_t n);
WK_API void wk_mul_conj_cf64(const wk_cf64 *a, const wk_cf64 *b, wk_cf64 *y, size_t n);

/* y += a conj(b) */
WK_API void wk_add_product_conj_cf32(const wk_cf32 *a, const wk_cf32 *b, wk_cf32 *y, size_t n);
WK_API void wk_add_product_conj_cf64(const wk_cf64 *a, const wk_cf64 *b, wk_cf64 *y, size_t n);

/* y = a b, for real b */
WK_API void wk_mul_real_cf32(const wk_cf32 *a, const float *b, wk_cf32 *y, size_t n);
WK_API void wk_mul_real_cf64(const wk_cf64 *a, const double *b, wk_cf64 *y, size_t n);

/* y = |x|^2 */
WK_API void wk_power_cf32(const wk_cf32 *x, float *y, size_t n);
WK_API void wk_power_cf64(const wk_cf64 *x, double *y, size_t n);

/* y = |x|, with no overflow or underflow on the way */
WK_API void wk_magnitude_cf32(const wk_cf32 *x, float *y, size_t n);
WK_API void wk_magnitude_cf64(const wk_cf64 *x, double *y, size_t n);

/* y = sqrt(x), as C's csqrt gives it */
WK_API void wk_sqrt_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_sqrt_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y = atan2(im(x), re(x)) */
WK_API void wk_phase_cf32(const wk_cf32 *x, float *y, size_t n);
WK_API void wk_phase_cf64(const wk_cf64 *x, double *y, size_t n);

/* y = |x|, y2 = atan2(im(x), re(x)) */
WK_API void wk_to_polar_cf32(const wk_cf32 *x, float *y, float *y2, size_t n);
WK_API void wk_to_polar_cf64(const wk_cf64 *x, double *y, double *y2, size_t n);

/* y = a e^(bi) */
WK_API void wk_from_polar_f32(const float *a, const float *b, wk_cf32 *y, size_t n);
WK_API void wk_from_polar_f64(const double *a, const double *b, wk_cf64 *y, size_t n);

#ifdef __cplusplus
}
#endif
#endif
