/* Quotients and complex roots. Numbers too large or small to square go to the C library. */
#include "vector/magnitude.h"

WK_INLINE vreal divide(vreal a, vreal b)
{
    return a / b;
}

MAP(div, f, BINARY, divide)
MAP(div_const, f, BY_CONSTANT, divide)
MAP(const_div, f, OF_CONSTANT, divide)

/* a times the reciprocal of b, so that the size of a does not matter. */
WK_INLINE vcomplex divide_by_moderate(vcomplex a, vcomplex b)
{
    vreal scale = 1 / v_power(b);
    vreal re = b.re * scale, im = b.im * scale;
    return (vcomplex){v_fma(a.re, re, a.im * im), v_fms(a.im, re, a.re * im)};
}

static __attribute__((noinline, cold)) vcomplex WK_NAME(wk_div_rare)(vreal a_re, vreal a_im,
                                                                     vreal b_re, vreal b_im)
{
    vcomplex a = {a_re, a_im}, b = {b_re, b_im};
    vmask usual = v_is_moderate(b);
    vcomplex quotient = divide_by_moderate(v_or_one(usual, a), v_or_one(usual, b));
    for (int lane = 0; lane < LANES; lane++)
        if (!(m_bits(usual) >> lane & 1))
            v_set_lane(&quotient, lane, v_lane(a, lane) / v_lane(b, lane));
    return quotient;
}

WK_INLINE vcomplex divide_complex(vcomplex a, vcomplex b)
{
    if (__builtin_expect(m_any(m_not(v_is_moderate(b))), false))
        return WK_NAME(wk_div_rare)(a.re, a.im, b.re, b.im);
    return divide_by_moderate(a, b);
}

MAP_LONG(div, cf, BINARY, divide_complex)
MAP_LONG(const_div, cf, OF_CONSTANT, divide_complex)
MAP_LONG(div_const_any, cf, BY_CONSTANT, divide_complex)

DECLARE_KERNEL(mul_const, cf, BY_CONSTANT);

KERNEL(div_const, cf, BY_CONSTANT)
{
    vcomplex divisor = v_set_complex(c), one = {v_set(1), v_set(0)};
    if (!m_any(v_is_moderate(divisor))) {
        KERNEL_NAME(div_const_any, cf)(x, c, y, n);
        return;
    }
    vcomplex reciprocal = divide_by_moderate(one, divisor);
    KERNEL_NAME(mul_const, cf)(x, (complex_real){reciprocal.re[0], reciprocal.im[0]}, y, n);
}

/* The larger part of the root is sqrt((|z| + |re|) / 2), which has no cancellation, and twice the
 * product of the parts is im. */
WK_INLINE vcomplex root_of_moderate(vcomplex z)
{
    vreal larger = v_sqrt((v_sqrt(v_power(z)) + v_abs(z.re)) * (real)0.5);
    vreal smaller = v_abs(z.im) / (larger + larger);
    vmask left = v_lt(z.re, v_set(0));
    return (vcomplex){v_select(left, smaller, larger),
                      v_with_sign_of(v_select(left, larger, smaller), z.im)};
}

static __attribute__((noinline, cold)) vcomplex WK_NAME(wk_sqrt_rare)(vreal re, vreal im)
{
    vcomplex z = {re, im};
    vmask usual = v_is_moderate(z);
    vcomplex root = root_of_moderate(v_or_one(usual, z));
    for (int lane = 0; lane < LANES; lane++)
        if (!(m_bits(usual) >> lane & 1))
            v_set_lane(&root, lane, BY_PRECISION(csqrtf, csqrt)(v_lane(z, lane)));
    return root;
}

WK_INLINE vcomplex complex_root(vcomplex z)
{
    if (__builtin_expect(m_any(m_not(v_is_moderate(z))), false))
        return WK_NAME(wk_sqrt_rare)(z.re, z.im);
    return root_of_moderate(z);
}

MAP_LONG(sqrt, cf, UNARY, complex_root)
