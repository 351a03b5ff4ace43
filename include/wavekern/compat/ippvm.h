/* IPP's vector math, declared an accuracy class at a time. A24 and A53 are within 1 ULP, and the
 * other classes within 4. Unlike in ipps.h, ippsSub gives a - b and ippsDiv gives a / b. */
#ifndef WAVEKERN_IPPVM_H
#define WAVEKERN_IPPVM_H

#include "ippdefs.h"

/* clang-format off */

#define WK_IPPVM_UNARY(name, T) WK_IPP ipps##name(const T *x, T *y, Ipp32s len);
#define WK_IPPVM_BINARY(name, T) WK_IPP ipps##name(const T *a, const T *b, T *y, Ipp32s len);

/* s is the suffix of the real functions, such as 32f_A21, and c that of the complex ones. */
#define WK_IPPVM_CLASS(s, R, c, C) \
    WK_IPPVM_UNARY(Inv_##s, R) WK_IPPVM_UNARY(Sqrt_##s, R) WK_IPPVM_UNARY(InvSqrt_##s, R) \
    WK_IPPVM_UNARY(Exp_##s, R) WK_IPPVM_UNARY(Expm1_##s, R) \
    WK_IPPVM_UNARY(Ln_##s, R) WK_IPPVM_UNARY(Log10_##s, R) WK_IPPVM_UNARY(Log1p_##s, R) \
    WK_IPPVM_UNARY(Sin_##s, R) WK_IPPVM_UNARY(Cos_##s, R) WK_IPPVM_UNARY(Tan_##s, R) \
    WK_IPPVM_UNARY(Asin_##s, R) WK_IPPVM_UNARY(Acos_##s, R) WK_IPPVM_UNARY(Atan_##s, R) \
    WK_IPPVM_UNARY(Tanh_##s, R) WK_IPPVM_UNARY(Erf_##s, R) \
    WK_IPPVM_BINARY(Div_##s, R) WK_IPPVM_BINARY(Pow_##s, R) \
    WK_IPPVM_BINARY(Atan2_##s, R) WK_IPPVM_BINARY(Hypot_##s, R) \
    WK_IPP ippsPowx_##s(const R *x, R power, R *y, Ipp32s len); \
    WK_IPP ippsSinCos_##s(const R *x, R *sine, R *cosine, Ipp32s len); \
    WK_IPP ippsCIS_##c(const R *x, C *y, Ipp32s len); \
    WK_IPP ippsAbs_##c(const C *x, R *y, Ipp32s len); \
    WK_IPP ippsArg_##c(const C *x, R *y, Ipp32s len);

WK_IPPVM_CLASS(32f_A11, Ipp32f, 32fc_A11, Ipp32fc) WK_IPPVM_CLASS(64f_A26, Ipp64f, 64fc_A26, Ipp64fc)
WK_IPPVM_CLASS(32f_A21, Ipp32f, 32fc_A21, Ipp32fc) WK_IPPVM_CLASS(64f_A50, Ipp64f, 64fc_A50, Ipp64fc)
WK_IPPVM_CLASS(32f_A24, Ipp32f, 32fc_A24, Ipp32fc) WK_IPPVM_CLASS(64f_A53, Ipp64f, 64fc_A53, Ipp64fc)

#define WK_IPPVM_PRODUCTS(c, C) WK_IPPVM_BINARY(Mul_##c, C) WK_IPPVM_BINARY(MulByConj_##c, C)

WK_IPPVM_PRODUCTS(32fc_A11, Ipp32fc) WK_IPPVM_PRODUCTS(64fc_A26, Ipp64fc)
WK_IPPVM_PRODUCTS(32fc_A21, Ipp32fc) WK_IPPVM_PRODUCTS(64fc_A50, Ipp64fc)

/* These have one class, since they round once or not at all. */
#define WK_IPPVM_EXACT(r, s, R) \
    WK_IPPVM_BINARY(Add_##s, R) WK_IPPVM_BINARY(Sub_##s, R) WK_IPPVM_BINARY(Mul_##s, R) \
    WK_IPPVM_UNARY(Sqr_##s, R) WK_IPPVM_UNARY(Abs_##s, R) \
    WK_IPPVM_UNARY(Trunc_##r, R) WK_IPPVM_UNARY(Round_##r, R)

WK_IPPVM_EXACT(32f, 32f_A24, Ipp32f) WK_IPPVM_EXACT(64f, 64f_A53, Ipp64f)

/* clang-format on */

#endif
