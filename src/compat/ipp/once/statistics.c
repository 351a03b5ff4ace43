/* Sums, means and standard deviations. Single-precision data is added up in double precision, as
 * in IPP, unless the hint asks for speed. */
#include <math.h>

#include "compat/ipp/checks.h"

/* Each element is 1 or 2 floats wide. */
static Ipp64fc wide_sum(const float *x, size_t width, int len)
{
    _Alignas(64) Ipp64fc wide[BLOCK];
    Ipp64fc sum = {0};
    FOR_EACH_BLOCK(first, count, len)
    {
        Ipp64fc part = {0};
        wk_convert_f64(x + first * width, (double *)wide, count * width);
        if (width == 1)
            wk_sum_f64((double *)wide, &part.re, count);
        else
            wk_sum_cf64(wide, &part, count);
        sum = (Ipp64fc){sum.re + part.re, sum.im + part.im};
    }
    return sum;
}

static Ipp32fc narrow_quotient(Ipp64fc z, int divisor)
{
    return (Ipp32fc){(float)(z.re / divisor), (float)(z.im / divisor)};
}

#define TOTALS(name, function, divisor)                                                            \
    IppStatus ipps##name##_32f(const Ipp32f *x, int len, Ipp32f *y, IppHintAlgorithm hint)         \
    {                                                                                              \
        if (hint == ippAlgHintFast) {                                                              \
            RETURN_CHECKED(x &&y, len, wk_##function##_f32(x, y, len));                            \
        }                                                                                          \
        RETURN_CHECKED(x &&y, len, *y = narrow_quotient(wide_sum(x, 1, len), divisor).re);         \
    }                                                                                              \
    IppStatus ipps##name##_32fc(const Ipp32fc *x, int len, Ipp32fc *y, IppHintAlgorithm hint)      \
    {                                                                                              \
        if (hint == ippAlgHintFast) {                                                              \
            RETURN_CHECKED(x &&y, len, wk_##function##_cf32(x, y, len));                           \
        }                                                                                          \
        RETURN_CHECKED(x &&y, len, *y = narrow_quotient(wide_sum(&x->re, 2, len), divisor));       \
    }                                                                                              \
    IppStatus ipps##name##_64f(const Ipp64f *x, int len, Ipp64f *y)                                \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, wk_##function##_f64(x, y, len));                                \
    }                                                                                              \
    IppStatus ipps##name##_64fc(const Ipp64fc *x, int len, Ipp64fc *y)                             \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, wk_##function##_cf64(x, y, len));                               \
    }

TOTALS(Sum, sum, 1)
TOTALS(Mean, mean, len)

/* The sum of (x - mean)^2 for one block, by way of `offsets`. */
static double scatter(const double *x, double mean, double *offsets, size_t n)
{
    double sum;
    wk_sub_const_f64(x, mean, offsets, n);
    wk_dot_f64(offsets, offsets, &sum, n);
    return sum;
}

IppStatus ippsMeanStdDev_64f(const Ipp64f *x, int len, Ipp64f *mean, Ipp64f *deviation)
{
    REQUIRE(x && mean && deviation, ippStsNullPtrErr);
    REQUIRE(len > 1, ippStsSizeErr);
    _Alignas(64) double offsets[BLOCK];
    double sum = 0;
    wk_mean_f64(x, mean, len);
    FOR_EACH_BLOCK(first, count, len)
    {
        sum += scatter(x + first, *mean, offsets, count);
    }
    *deviation = sqrt(sum / (len - 1));
    return ippStsNoErr;
}

IppStatus ippsMeanStdDev_32f(const Ipp32f *x, int len, Ipp32f *mean, Ipp32f *deviation,
                             __attribute__((unused)) IppHintAlgorithm hint)
{
    REQUIRE(x && mean && deviation, ippStsNullPtrErr);
    REQUIRE(len > 1, ippStsSizeErr);
    _Alignas(64) double wide[BLOCK];
    double wide_mean = wide_sum(x, 1, len).re / len, sum = 0;
    FOR_EACH_BLOCK(first, count, len)
    {
        wk_convert_f64(x + first, wide, count);
        sum += scatter(wide, wide_mean, wide, count);
    }
    *mean = (float)wide_mean;
    *deviation = (float)sqrt(sum / (len - 1));
    return ippStsNoErr;
}

IppStatus ippsStdDev_64f(const Ipp64f *x, int len, Ipp64f *deviation)
{
    return ippsMeanStdDev_64f(x, len, &(Ipp64f){0}, deviation);
}

IppStatus ippsStdDev_32f(const Ipp32f *x, int len, Ipp32f *deviation, IppHintAlgorithm hint)
{
    return ippsMeanStdDev_32f(x, len, &(Ipp32f){0}, deviation, hint);
}
