/* Reductions. The rules that all primitives share are in <wavekern/vector.h>. */
#ifndef WAVEKERN_VECTOR_REDUCE_H
#define WAVEKERN_VECTOR_REDUCE_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* *y = the sum of x. Sums and dot products add pairwise, and their bits depend on neither
 * alignment nor threads. */
WK_API void wk_sum_f32(const float *x, float *y, size_t n);
WK_API void wk_sum_f64(const double *x, double *y, size_t n);
WK_API void wk_sum_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_sum_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* *y = the mean of x; NaN if n is 0 */
WK_API void wk_mean_f32(const float *x, float *y, size_t n);
WK_API void wk_mean_f64(const double *x, double *y, size_t n);
WK_API void wk_mean_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_mean_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* *y = the sum of a b */
WK_API void wk_dot_f32(const float *a, const float *b, float *y, size_t n);
WK_API void wk_dot_f64(const double *a, const double *b, double *y, size_t n);
WK_API void wk_dot_cf32(const wk_cf32 *a, const wk_cf32 *b, wk_cf32 *y, size_t n);
WK_API void wk_dot_cf64(const wk_cf64 *a, const wk_cf64 *b, wk_cf64 *y, size_t n);

/* *y = the sum of a conj(b) */
WK_API void wk_dot_conj_cf32(const wk_cf32 *a, const wk_cf32 *b, wk_cf32 *y, size_t n);
WK_API void wk_dot_conj_cf64(const wk_cf64 *a, const wk_cf64 *b, wk_cf64 *y, size_t n);

/* *y = the sum of a b, for real b */
WK_API void wk_dot_real_cf32(const wk_cf32 *a, const float *b, wk_cf32 *y, size_t n);
WK_API void wk_dot_real_cf64(const wk_cf64 *a, const double *b, wk_cf64 *y, size_t n);

/* *y = the least or greatest x, or |x|; NaN if any is NaN. With no elements, the least is
 * infinity, and the greatest is minus infinity, or 0 for magnitudes. */
WK_API void wk_min_f32(const float *x, float *y, size_t n);
WK_API void wk_min_f64(const double *x, double *y, size_t n);
WK_API void wk_max_f32(const float *x, float *y, size_t n);
WK_API void wk_max_f64(const double *x, double *y, size_t n);
WK_API void wk_min_abs_f32(const float *x, float *y, size_t n);
WK_API void wk_min_abs_f64(const double *x, double *y, size_t n);
WK_API void wk_max_abs_f32(const float *x, float *y, size_t n);
WK_API void wk_max_abs_f64(const double *x, double *y, size_t n);

/* *y = the least x, *y2 = the greatest */
WK_API void wk_min_max_f32(const float *x, float *y, float *y2, size_t n);
WK_API void wk_min_max_f64(const double *x, double *y, double *y2, size_t n);

/* *y = the first index of that extreme, or of a NaN if there is one; 0 if n is 0 */
WK_API void wk_argmin_f32(const float *x, size_t *y, size_t n);
WK_API void wk_argmin_f64(const double *x, size_t *y, size_t n);
WK_API void wk_argmax_f32(const float *x, size_t *y, size_t n);
WK_API void wk_argmax_f64(const double *x, size_t *y, size_t n);
WK_API void wk_argmin_abs_f32(const float *x, size_t *y, size_t n);
WK_API void wk_argmin_abs_f64(const double *x, size_t *y, size_t n);
WK_API void wk_argmax_abs_f32(const float *x, size_t *y, size_t n);
WK_API void wk_argmax_abs_f64(const double *x, size_t *y, size_t n);

#ifdef __cplusplus
}
#endif
#endif
