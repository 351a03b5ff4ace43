/* Functions that exist for one combination of types only. */
#include "compat/ipp/checks.h"

IppStatus ippsMul_32f32fc(const Ipp32f *a, const Ipp32fc *b, Ipp32fc *y, int len)
{
    RETURN_CHECKED(a && b && y, len, run_mul_real_cf32(b, a, y, len));
}

IppStatus ippsMul_32f32fc_I(const Ipp32f *a, Ipp32fc *y, int len)
{
    return ippsMul_32f32fc(a, y, y, len);
}

IppStatus ippsConvert_32f64f(const Ipp32f *x, Ipp64f *y, int len)
{
    RETURN_CHECKED(x && y, len, run_convert_f64(x, y, len));
}

/* IPP saturates, where C would give infinity. */
IppStatus ippsConvert_64f32f(const Ipp64f *x, Ipp32f *y, int len)
{
    RETURN_CHECKED(x && y, len, run_convert_saturated_f32(x, y, len));
}

IppStatus ippsDotProd_32f64f(const Ipp32f *a, const Ipp32f *b, int len, Ipp64f *dot)
{
    RETURN_CHECKED(a && b && dot, len, run_wide_dot_f64(a, b, dot, len));
}

IppStatus ippsDotProd_32f32fc64fc(const Ipp32f *a, const Ipp32fc *b, int len, Ipp64fc *dot)
{
    RETURN_CHECKED(a && b && dot, len, run_wide_dot_real_cf64(&b->re, a, dot, len));
}

IppStatus ippsDotProd_32fc64fc(const Ipp32fc *a, const Ipp32fc *b, int len, Ipp64fc *dot)
{
    RETURN_CHECKED(a && b && dot, len, run_wide_dot_cf64(&a->re, &b->re, dot, len));
}

static bool all_given(const Ipp32f *const *channels, int count)
{
    for (int k = 0; channels && k < count; k++)
        if (!channels[k])
            return false;
    return channels;
}

IppStatus ippsInterleave_32f(const Ipp32f **channels, int count, int len, Ipp32f *y)
{
    REQUIRE_ARRAYS(all_given(channels, count) && y, WK_MIN(count, len));
    wk_interleave_f32(channels, count, y, len);
    return ippStsNoErr;
}

IppStatus ippsDeinterleave_32f(const Ipp32f *x, int count, int len, Ipp32f **channels)
{
    REQUIRE_ARRAYS(all_given((const Ipp32f **)channels, count) && x, WK_MIN(count, len));
    wk_deinterleave_f32(x, channels, count, len);
    return ippStsNoErr;
}
