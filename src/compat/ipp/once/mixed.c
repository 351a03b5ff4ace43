/* Functions that exist for one combination of types only. */
#include "compat/ipp/checks.h"

IppStatus ippsMul_32f32fc(const Ipp32f *a, const Ipp32fc *b, Ipp32fc *y, int len)
{
    RETURN_CHECKED(a && b && y, len, wk_mul_real_cf32(b, a, y, len));
}

IppStatus ippsMul_32f32fc_I(const Ipp32f *a, Ipp32fc *y, int len)
{
    return ippsMul_32f32fc(a, y, y, len);
}

IppStatus ippsConvert_32f64f(const Ipp32f *x, Ipp64f *y, int len)
{
    RETURN_CHECKED(x && y, len, wk_convert_f64(x, y, len));
}

/* IPP saturates, where C would give infinity. */
IppStatus ippsConvert_64f32f(const Ipp64f *x, Ipp32f *y, int len)
{
    REQUIRE_ARRAYS(x && y, len);
    FOR_EACH_BLOCK(first, count, len)
    {
        wk_convert_f32(x + first, y + first, count);
        wk_clamp_f32(y + first, -FLT_MAX, FLT_MAX, y + first, count);
    }
    return ippStsNoErr;
}

/* A dot product in double precision. Each element of a and of b is 1 or 2 floats wide. */
static Ipp64fc wide_dot(const float *a, size_t a_width, const float *b, size_t b_width, int len)
{
    _Alignas(64) double wide_a[2 * BLOCK], wide_b[2 * BLOCK];
    Ipp64fc sum = {0};
    FOR_EACH_BLOCK(first, count, len)
    {
        Ipp64fc part = {0};
        wk_convert_f64(a + first * a_width, wide_a, count * a_width);
        wk_convert_f64(b + first * b_width, wide_b, count * b_width);
        if (b_width == 1)
            wk_dot_f64(wide_a, wide_b, &part.re, count);
        else if (a_width == 1)
            wk_dot_real_cf64((Ipp64fc *)wide_b, wide_a, &part, count);
        else
            wk_dot_cf64((Ipp64fc *)wide_a, (Ipp64fc *)wide_b, &part, count);
        sum = (Ipp64fc){sum.re + part.re, sum.im + part.im};
    }
    return sum;
}

IppStatus ippsDotProd_32f64f(const Ipp32f *a, const Ipp32f *b, int len, Ipp64f *dot)
{
    RETURN_CHECKED(a && b && dot, len, *dot = wide_dot(a, 1, b, 1, len).re);
}

IppStatus ippsDotProd_32f32fc64fc(const Ipp32f *a, const Ipp32fc *b, int len, Ipp64fc *dot)
{
    RETURN_CHECKED(a && b && dot, len, *dot = wide_dot(a, 1, &b->re, 2, len));
}

IppStatus ippsDotProd_32fc64fc(const Ipp32fc *a, const Ipp32fc *b, int len, Ipp64fc *dot)
{
    RETURN_CHECKED(a && b && dot, len, *dot = wide_dot(&a->re, 2, &b->re, 2, len));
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
    RETURN_CHECKED(all_given(channels, count) && y, WK_MIN(count, len),
                   wk_interleave_f32(channels, count, y, len));
}

IppStatus ippsDeinterleave_32f(const Ipp32f *x, int count, int len, Ipp32f **channels)
{
    RETURN_CHECKED(all_given((const Ipp32f **)channels, count) && x, WK_MIN(count, len),
                   wk_deinterleave_f32(x, channels, count, len));
}
