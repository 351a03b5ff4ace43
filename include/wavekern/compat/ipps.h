/* IPP's signal primitives, declared a family at a time. In the macros, t is a type's suffix, such
 * as 32fc, and T the type; r and R are those of a real number, and c and C of a complex one.
 *
 * Mind the order: ippsSub gives b - a, and ippsDiv b / a. An _I form works on y in place. */
#ifndef WAVEKERN_IPPS_H
#define WAVEKERN_IPPS_H

#include "ippdefs.h"

WK_IPP_API const IppLibraryVersion *ippsGetLibVersion(void);
WK_IPP_API void ippsFree(void *block);

/* clang-format off */

#define WK_IPPS_MALLOC(t) WK_IPP_API Ipp##t *ippsMalloc_##t(int len);
WK_IPPS_MALLOC(8s) WK_IPPS_MALLOC(8sc) WK_IPPS_MALLOC(16u) WK_IPPS_MALLOC(32u)

#define WK_IPPS_STORAGE(t) \
    WK_IPPS_MALLOC(t) \
    WK_IPP ippsCopy_##t(const Ipp##t *x, Ipp##t *y, int len); \
    WK_IPP ippsMove_##t(const Ipp##t *x, Ipp##t *y, int len); \
    WK_IPP ippsSet_##t(Ipp##t value, Ipp##t *y, int len); \
    WK_IPP ippsZero_##t(Ipp##t *y, int len);
WK_IPPS_STORAGE(8u) WK_IPPS_STORAGE(16s) WK_IPPS_STORAGE(32s) WK_IPPS_STORAGE(64s)
WK_IPPS_STORAGE(16sc) WK_IPPS_STORAGE(32sc) WK_IPPS_STORAGE(64sc)

/* Each of these declares a function and its _I form. */
#define WK_IPPS_UNARY(name, T) \
    WK_IPP ipps##name(const T *x, T *y, int len); \
    WK_IPP ipps##name##_I(T *y, int len);
#define WK_IPPS_BINARY(name, T) \
    WK_IPP ipps##name(const T *a, const T *b, T *y, int len); \
    WK_IPP ipps##name##_I(const T *a, T *y, int len);
#define WK_IPPS_CONSTANT(name, T) \
    WK_IPP ipps##name(const T *x, T value, T *y, int len); \
    WK_IPP ipps##name##_I(T value, T *y, int len);
#define WK_IPPS_THRESHOLD(name, T, ...) \
    WK_IPP ippsThreshold_##name(const T *x, T *y, int len, __VA_ARGS__); \
    WK_IPP ippsThreshold_##name##_I(T *y, int len, __VA_ARGS__);

#define WK_IPPS_ANY(t, T, R) \
    WK_IPPS_STORAGE(t) \
    WK_IPPS_BINARY(Add_##t, T) WK_IPPS_CONSTANT(AddC_##t, T) \
    WK_IPPS_BINARY(Sub_##t, T) WK_IPPS_CONSTANT(SubC_##t, T) WK_IPPS_CONSTANT(SubCRev_##t, T) \
    WK_IPPS_BINARY(Mul_##t, T) WK_IPPS_CONSTANT(MulC_##t, T) \
    WK_IPPS_BINARY(Div_##t, T) WK_IPPS_CONSTANT(DivC_##t, T) \
    WK_IPPS_UNARY(Sqr_##t, T) WK_IPPS_UNARY(Sqrt_##t, T) WK_IPPS_UNARY(Flip_##t, T) \
    WK_IPPS_UNARY(WinHann_##t, T) WK_IPPS_UNARY(WinHamming_##t, T) \
    WK_IPPS_UNARY(WinBlackmanStd_##t, T) \
    WK_IPP ippsNormalize_##t(const T *x, T *y, int len, T offset, R divisor); \
    WK_IPP ippsNormalize_##t##_I(T *y, int len, T offset, R divisor); \
    WK_IPP ippsAddProduct_##t(const T *a, const T *b, T *y, int len); \
    WK_IPP ippsAddProductC_##t(const T *x, T value, T *y, int len); \
    WK_IPP ippsDotProd_##t(const T *a, const T *b, int len, T *dot); \
    WK_IPPS_THRESHOLD(t, T, R level, IppCmpOp comparison) \
    WK_IPPS_THRESHOLD(LT_##t, T, R level) WK_IPPS_THRESHOLD(LTVal_##t, T, R level, T value) \
    WK_IPPS_THRESHOLD(GT_##t, T, R level) WK_IPPS_THRESHOLD(GTVal_##t, T, R level, T value) \
    WK_IPPS_THRESHOLD(LTInv_##t, T, R level)
WK_IPPS_ANY(32f, Ipp32f, Ipp32f) WK_IPPS_ANY(32fc, Ipp32fc, Ipp32f)
WK_IPPS_ANY(64f, Ipp64f, Ipp64f) WK_IPPS_ANY(64fc, Ipp64fc, Ipp64f)

#define WK_IPPS_EXTREME(name, r, R) \
    WK_IPP ipps##name##_##r(const R *x, int len, R *extreme); \
    WK_IPP ipps##name##Indx_##r(const R *x, int len, R *extreme, int *index);

#define WK_IPPS_REAL(r, R, in_place_count) \
    WK_IPPS_UNARY(Abs_##r, R) WK_IPPS_UNARY(Exp_##r, R) WK_IPPS_UNARY(Ln_##r, R) \
    WK_IPPS_EXTREME(Min, r, R) WK_IPPS_EXTREME(MinAbs, r, R) \
    WK_IPPS_EXTREME(Max, r, R) WK_IPPS_EXTREME(MaxAbs, r, R) \
    WK_IPP ippsNorm_Inf_##r(const R *x, int len, R *norm); \
    WK_IPP ippsNorm_L2_##r(const R *x, int len, R *norm); \
    WK_IPP ippsVectorSlope_##r(R *y, int len, R offset, R slope); \
    WK_IPP ippsMinMax_##r(const R *x, int len, R *min, R *max); \
    WK_IPP ippsMinMaxIndx_##r(const R *x, int len, R *min, int *min_index, R *max, int *max_index); \
    WK_IPP ippsMinEvery_##r(const R *a, const R *b, R *y, Ipp32u len); \
    WK_IPP ippsMaxEvery_##r(const R *a, const R *b, R *y, Ipp32u len); \
    WK_IPP ippsMinEvery_##r##_I(const R *a, R *y, in_place_count len); \
    WK_IPP ippsMaxEvery_##r##_I(const R *a, R *y, in_place_count len); \
    WK_IPPS_THRESHOLD(LTAbs_##r, R, R level) WK_IPPS_THRESHOLD(GTAbs_##r, R, R level) \
    WK_IPPS_THRESHOLD(LTAbsVal_##r, R, R level, R value) \
    WK_IPPS_THRESHOLD(LTValGTVal_##r, R, R low, R below, R high, R above)
WK_IPPS_REAL(32f, Ipp32f, int) WK_IPPS_REAL(64f, Ipp64f, Ipp32u)
WK_IPPS_CONSTANT(DivCRev_32f, Ipp32f)

#define WK_IPPS_COMPLEX(r, R, c, C) \
    WK_IPPS_UNARY(Conj_##c, C) \
    WK_IPP ippsConjFlip_##c(const C *x, C *y, int len); \
    WK_IPP ippsRealToCplx_##r(const R *re, const R *im, C *y, int len); \
    WK_IPP ippsCplxToReal_##c(const C *x, R *re, R *im, int len); \
    WK_IPP ippsReal_##c(const C *x, R *y, int len); \
    WK_IPP ippsImag_##c(const C *x, R *y, int len); \
    WK_IPP ippsMagnitude_##c(const C *x, R *y, int len); \
    WK_IPP ippsMagnitude_##r(const R *re, const R *im, R *y, int len); \
    WK_IPP ippsPhase_##c(const C *x, R *y, int len); \
    WK_IPP ippsPhase_##r(const R *re, const R *im, R *y, int len); \
    WK_IPP ippsPowerSpectr_##c(const C *x, R *y, int len); \
    WK_IPP ippsPowerSpectr_##r(const R *re, const R *im, R *y, int len); \
    WK_IPP ippsCartToPolar_##c(const C *x, R *size, R *phase, int len); \
    WK_IPP ippsCartToPolar_##r(const R *re, const R *im, R *size, R *phase, int len); \
    WK_IPP ippsPolarToCart_##c(const R *size, const R *phase, C *y, int len); \
    WK_IPP ippsPolarToCart_##r(const R *size, const R *phase, R *re, R *im, int len); \
    WK_IPP ippsDotProd_##r##c(const R *a, const C *b, int len, C *dot);
WK_IPPS_COMPLEX(32f, Ipp32f, 32fc, Ipp32fc) WK_IPPS_COMPLEX(64f, Ipp64f, 64fc, Ipp64fc)

#define WK_IPPS_TOTAL(name) \
    WK_IPP ipps##name##_32f(const Ipp32f *x, int len, Ipp32f *y, IppHintAlgorithm hint); \
    WK_IPP ipps##name##_32fc(const Ipp32fc *x, int len, Ipp32fc *y, IppHintAlgorithm hint); \
    WK_IPP ipps##name##_64f(const Ipp64f *x, int len, Ipp64f *y); \
    WK_IPP ipps##name##_64fc(const Ipp64fc *x, int len, Ipp64fc *y);
WK_IPPS_TOTAL(Sum) WK_IPPS_TOTAL(Mean)

/* The deviation of a sample: its variance has the divisor len - 1. */
WK_IPP ippsStdDev_32f(const Ipp32f *x, int len, Ipp32f *deviation, IppHintAlgorithm hint);
WK_IPP ippsStdDev_64f(const Ipp64f *x, int len, Ipp64f *deviation);
WK_IPP ippsMeanStdDev_32f(const Ipp32f *x, int len, Ipp32f *mean, Ipp32f *deviation, IppHintAlgorithm hint);
WK_IPP ippsMeanStdDev_64f(const Ipp64f *x, int len, Ipp64f *mean, Ipp64f *deviation);

/* Resampling. Outputs lie 1 / factor apart, from *time up to floor(*time) + len, and *time moves on
 * to the next. x needs window / 2 * max(1, 1 / factor) + 1 more samples on either side of those. */
WK_IPP ippsResamplePolyphaseGetSize_32f(Ipp32f window, int steps, int *bytes, IppHintAlgorithm hint);
WK_IPP ippsResamplePolyphaseInit_32f(Ipp32f window, int steps, Ipp32f rolloff, Ipp32f alpha,
                                     IppsResamplingPolyphase_32f *spec, IppHintAlgorithm hint);
WK_IPP ippsResamplePolyphase_32f(const Ipp32f *x, int len, Ipp32f *y, Ipp64f factor, Ipp32f norm,
                                 Ipp64f *time, int *y_len, const IppsResamplingPolyphase_32f *spec);

/* Operands of mixed types */

WK_IPP ippsMul_32f32fc(const Ipp32f *a, const Ipp32fc *b, Ipp32fc *y, int len);
WK_IPP ippsMul_32f32fc_I(const Ipp32f *a, Ipp32fc *y, int len);
WK_IPP ippsDotProd_32f64f(const Ipp32f *a, const Ipp32f *b, int len, Ipp64f *dot);
WK_IPP ippsDotProd_32fc64fc(const Ipp32fc *a, const Ipp32fc *b, int len, Ipp64fc *dot);
WK_IPP ippsDotProd_32f32fc64fc(const Ipp32f *a, const Ipp32fc *b, int len, Ipp64fc *dot);

/* An _Sfs form divides by 2 to the power `shift`. */
#define WK_IPPS_CONVERT(from, to) \
    WK_IPP ippsConvert_##from##to(const Ipp##from *x, Ipp##to *y, int len);
#define WK_IPPS_SHIFTED(from, to) \
    WK_IPP ippsConvert_##from##to##_Sfs(const Ipp##from *x, Ipp##to *y, int len, int shift);
#define WK_IPPS_ROUNDED(to) \
    WK_IPP ippsConvert_32f##to##_Sfs(const Ipp32f *x, Ipp##to *y, int len, IppRoundMode mode, int shift); \
    WK_IPP ippsConvert_64f##to##_Sfs(const Ipp64f *x, Ipp##to *y, int len, IppRoundMode mode, int shift);
WK_IPPS_CONVERT(32f, 64f) WK_IPPS_CONVERT(64f, 32f) WK_IPPS_CONVERT(32s, 64f)
WK_IPPS_CONVERT(8s, 32f) WK_IPPS_CONVERT(8u, 32f) WK_IPPS_CONVERT(16s, 32f)
WK_IPPS_CONVERT(16u, 32f) WK_IPPS_CONVERT(32s, 32f)
WK_IPPS_SHIFTED(16s, 32f) WK_IPPS_SHIFTED(32s, 32f) WK_IPPS_SHIFTED(16s, 64f) WK_IPPS_SHIFTED(32s, 64f)
WK_IPPS_ROUNDED(8s) WK_IPPS_ROUNDED(8u) WK_IPPS_ROUNDED(16s) WK_IPPS_ROUNDED(16u) WK_IPPS_ROUNDED(32s)

/* These left IPP with version 9, and older programs still call them. */
WK_IPP ippsInterleave_32f(const Ipp32f **channels, int count, int len, Ipp32f *y);
WK_IPP ippsDeinterleave_32f(const Ipp32f *x, int count, int len, Ipp32f **channels);

/* Transforms, in libwavekern_ipp_fft. An FFT has 2 to the power `order` points. */

#define WK_IPPS_PLANS(kind) \
    WK_IPP ippsFFTGetSize_##kind(int order, int flag, IppHintAlgorithm hint, int *spec_bytes, \
                                 int *init_bytes, int *work_bytes); \
    WK_IPP ippsDFTGetSize_##kind(int len, int flag, IppHintAlgorithm hint, int *spec_bytes, \
                                 int *init_bytes, int *work_bytes); \
    WK_IPP ippsFFTInit_##kind(IppsFFTSpec_##kind **spec, int order, int flag, \
                              IppHintAlgorithm hint, Ipp8u *spec_memory, Ipp8u *init_memory); \
    WK_IPP ippsDFTInit_##kind(int len, int flag, IppHintAlgorithm hint, IppsDFTSpec_##kind *spec, \
                              Ipp8u *init_memory);
#define WK_IPPS_TRANSFORM(name, kind, T) \
    WK_IPP ippsDFT##name(const T *x, T *y, const IppsDFTSpec_##kind *spec, Ipp8u *work); \
    WK_IPP ippsFFT##name(const T *x, T *y, const IppsFFTSpec_##kind *spec, Ipp8u *work); \
    WK_IPP ippsFFT##name##_I(T *y, const IppsFFTSpec_##kind *spec, Ipp8u *work);
#define WK_IPPS_SPLIT_TRANSFORM(name, kind, R) \
    WK_IPP ippsDFT##name(const R *x_re, const R *x_im, R *re, R *im, const IppsDFTSpec_##kind *spec, Ipp8u *work); \
    WK_IPP ippsFFT##name(const R *x_re, const R *x_im, R *re, R *im, const IppsFFTSpec_##kind *spec, Ipp8u *work); \
    WK_IPP ippsFFT##name##_I(R *re, R *im, const IppsFFTSpec_##kind *spec, Ipp8u *work);

#define WK_IPPS_TRANSFORMS(r, R, c, C) \
    WK_IPPS_PLANS(R_##r) WK_IPPS_PLANS(C_##r) WK_IPPS_PLANS(C_##c) \
    WK_IPPS_TRANSFORM(Fwd_CToC_##c, C_##c, C) WK_IPPS_TRANSFORM(Inv_CToC_##c, C_##c, C) \
    WK_IPPS_TRANSFORM(Fwd_RToCCS_##r, R_##r, R) WK_IPPS_TRANSFORM(Inv_CCSToR_##r, R_##r, R) \
    WK_IPPS_TRANSFORM(Fwd_RToPack_##r, R_##r, R) WK_IPPS_TRANSFORM(Inv_PackToR_##r, R_##r, R) \
    WK_IPPS_TRANSFORM(Fwd_RToPerm_##r, R_##r, R) WK_IPPS_TRANSFORM(Inv_PermToR_##r, R_##r, R) \
    WK_IPPS_SPLIT_TRANSFORM(Fwd_CToC_##r, C_##r, R) WK_IPPS_SPLIT_TRANSFORM(Inv_CToC_##r, C_##r, R)
WK_IPPS_TRANSFORMS(32f, Ipp32f, 32fc, Ipp32fc) WK_IPPS_TRANSFORMS(64f, Ipp64f, 64fc, Ipp64fc)

/* clang-format on */

#endif
