/* Conversions. The rules that all primitives share are in <wavekern/vector.h>. */
#ifndef WAVEKERN_VECTOR_CONVERT_H
#define WAVEKERN_VECTOR_CONVERT_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* y = x, from the other precision */
WK_API void wk_convert_f32(const double *x, float *y, size_t n);
WK_API void wk_convert_f64(const float *x, double *y, size_t n);

/* y = x c */
WK_API void wk_from_i8_f32(const int8_t *x, float c, float *y, size_t n);
WK_API void wk_from_i8_f64(const int8_t *x, double c, double *y, size_t n);
WK_API void wk_from_u8_f32(const uint8_t *x, float c, float *y, size_t n);
WK_API void wk_from_u8_f64(const uint8_t *x, double c, double *y, size_t n);
WK_API void wk_from_i16_f32(const int16_t *x, float c, float *y, size_t n);
WK_API void wk_from_i16_f64(const int16_t *x, double c, double *y, size_t n);
WK_API void wk_from_u16_f32(const uint16_t *x, float c, float *y, size_t n);
WK_API void wk_from_u16_f64(const uint16_t *x, double c, double *y, size_t n);
WK_API void wk_from_i32_f32(const int32_t *x, float c, float *y, size_t n);
WK_API void wk_from_i32_f64(const int32_t *x, double c, double *y, size_t n);

/* y = x c, rounded to the nearest integer (ties to even) and held within the type. NaN gives 0. */
WK_API void wk_to_i8_f32(const float *x, float c, int8_t *y, size_t n);
WK_API void wk_to_i8_f64(const double *x, double c, int8_t *y, size_t n);
WK_API void wk_to_u8_f32(const float *x, float c, uint8_t *y, size_t n);
WK_API void wk_to_u8_f64(const double *x, double c, uint8_t *y, size_t n);
WK_API void wk_to_i16_f32(const float *x, float c, int16_t *y, size_t n);
WK_API void wk_to_i16_f64(const double *x, double c, int16_t *y, size_t n);
WK_API void wk_to_u16_f32(const float *x, float c, uint16_t *y, size_t n);
WK_API void wk_to_u16_f64(const double *x, double c, uint16_t *y, size_t n);
WK_API void wk_to_i32_f32(const float *x, float c, int32_t *y, size_t n);
WK_API void wk_to_i32_f64(const double *x, double c, int32_t *y, size_t n);

#ifdef __cplusplus
}
#endif
#endif
