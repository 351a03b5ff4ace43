/* Copying and filling. The rules that all primitives share are in <wavekern/vector.h>. */
#ifndef WAVEKERN_VECTOR_COPY_H
#define WAVEKERN_VECTOR_COPY_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* y = x */
WK_API void wk_copy_f32(const float *x, float *y, size_t n);
WK_API void wk_copy_f64(const double *x, double *y, size_t n);
WK_API void wk_copy_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_copy_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y = x, where the arrays may overlap in any way */
WK_API void wk_move_f32(const float *x, float *y, size_t n);
WK_API void wk_move_f64(const double *x, double *y, size_t n);
WK_API void wk_move_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_move_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y = 0 */
WK_API void wk_zero_f32(float *y, size_t n);
WK_API void wk_zero_f64(double *y, size_t n);
WK_API void wk_zero_cf32(wk_cf32 *y, size_t n);
WK_API void wk_zero_cf64(wk_cf64 *y, size_t n);

/* y = c */
WK_API void wk_fill_f32(float c, float *y, size_t n);
WK_API void wk_fill_f64(double c, double *y, size_t n);
WK_API void wk_fill_cf32(wk_cf32 c, wk_cf32 *y, size_t n);
WK_API void wk_fill_cf64(wk_cf64 c, wk_cf64 *y, size_t n);

/* y = x in reverse order */
WK_API void wk_flip_f32(const float *x, float *y, size_t n);
WK_API void wk_flip_f64(const double *x, double *y, size_t n);
WK_API void wk_flip_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_flip_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y = conj(x) in reverse order */
WK_API void wk_conj_flip_cf32(const wk_cf32 *x, wk_cf32 *y, size_t n);
WK_API void wk_conj_flip_cf64(const wk_cf64 *x, wk_cf64 *y, size_t n);

/* y[i * count + k] = channels[k][i] for each i below n, and the reverse. No arrays may overlap. */
WK_API void wk_interleave_f32(const float *const channels[], size_t count, float *y, size_t n);
WK_API void wk_interleave_f64(const double *const channels[], size_t count, double *y, size_t n);
WK_API void wk_deinterleave_f32(const float *x, float *const channels[], size_t count, size_t n);
WK_API void wk_deinterleave_f64(const double *x, double *const channels[], size_t count, size_t n);

#ifdef __cplusplus
}
#endif
#endif
