/* Quotients and complex roots. Numbers too large or small to square go to the C library. */
#include <complex.h>
#include <math.h>

#include "simd/compare.h"
#include "vector/parts.h"

typedef BY_PRECISION(float complex, double complex) c_complex;

static c_complex c_number(real re, real im)
{
    c_complex number;
    memcpy(&number, (real[]){re, im}, sizeof number);
    return number;
}

/* Whether every lane is from 2^-31 to 2^33 in size, or 2^-255 to 2^257: a quick test, on bits. */
WK_INLINE bool all_near_one(vreal x)
{
    const ureal top_of_exponent = (ureal)3 << (WK_BITS - 3), least = top_of_exponent / 2;
    return !v_any_bits((vuint)x - least, top_of_exponent);
}

WK_INLINE vreal divide(vreal a, vreal b)
{
    return a / b;
}

MAP(div, f, BINARY, divide)
MAP(const_div, f, OF_CONSTANT, divide)
MAP_HEAVY(div_const_any, f, BY_CONSTANT, divide)

WK_INLINE vreal times_sum(vreal x, vreal low, vreal high)
{
    return v_fma(x, high, x * low);
}

MAP(mul_const_in_two_parts, f, CLAMP, times_sum)
DECLARE_KERNEL(mul_const, f, BY_CONSTANT);

/* Multiplies by 1 / c in twice the precision, which is as good as dividing but for near ties.
 * Its parts have the same sign, so that an infinite x stays infinite. */
KERNEL(div_const, f, BY_CONSTANT)
{
    vreal divisor = v_set(c);
    if (!V_HAS_FMA || !all_near_one(divisor)) {
        KERNEL_NAME(div_const_any, f)(x, c, y, n);
        return;
    }
    vreal high = v_set(1 / c);
    real shortfall = v_fnma(divisor, high, v_set(1))[0];
    if (shortfall < 0) {
        high = (vreal)((vint)high - 1);
        shortfall = v_fnma(divisor, high, v_set(1))[0];
    }
    if (shortfall == 0)
        KERNEL_NAME(mul_const, f)(x, high[0], y, n);
    else
        KERNEL_NAME(mul_const_in_two_parts, f)(x, shortfall * high[0], high[0], y, n);
}

/* Of pairs: z / |z|^2, which is the conjugate of the reciprocal. */
WK_INLINE vreal over_power(vreal z)
{
    vreal squares = z * z;
    return z / (squares + v_swap_pairs(squares));
}

/* By way of the reciprocal, so that the size of a does not matter. */
WK_INLINE vreal divide_by_moderate(vreal a, vreal b)
{
    return v_cmul_conj(a, over_power(b));
}

WK_INLINE vmask is_moderate_pair(vreal z)
{
    return v_is_moderate((vcomplex){z, v_swap_pairs(z)});
}

static __attribute__((noinline)) vreal WK_NAME(wk_div_rare)(vreal a, vreal b, vmask usual)
{
    vreal quotient = divide_by_moderate(v_select(usual, a, v_set(1)), v_select(usual, b, v_set(1)));
    for (int lane = 0; lane < LANES; lane += 2)
        if (!(m_bits(usual) >> lane & 1)) {
            /* The C library's division raises the invalid flag for a quiet NaN. */
            c_complex q = c_number(NAN, NAN);
            if (!isunordered(a[lane], a[lane + 1]) && !isunordered(b[lane], b[lane + 1]))
                q = c_number(a[lane], a[lane + 1]) / c_number(b[lane], b[lane + 1]);
            quotient[lane] = __real__ q;
            quotient[lane + 1] = __imag__ q;
        }
    return quotient;
}

WK_INLINE vreal divide_pairs(vreal a, vreal b)
{
    if (__builtin_expect(!all_near_one(b), false) && m_any(m_not(is_moderate_pair(b))))
        return WK_NAME(wk_div_rare)(a, b, is_moderate_pair(b));
    return divide_by_moderate(a, b);
}

MAP_PAIRS(div, cf, BINARY, divide_pairs)
MAP_PAIRS(const_div, cf, OF_CONSTANT, divide_pairs)
MAP_PAIRS(div_const_any, cf, BY_CONSTANT, divide_pairs)
DECLARE_KERNEL(mul_const, cf, BY_CONSTANT);

KERNEL(div_const, cf, BY_CONSTANT)
{
    vreal divisor = v_set_pairs(c);
    if (!all_near_one(divisor) && !m_any(is_moderate_pair(divisor))) {
        KERNEL_NAME(div_const_any, cf)(x, c, y, n);
        return;
    }
    vreal reciprocal = v_conj(over_power(divisor));
    KERNEL_NAME(mul_const, cf)(x, (complex_real){reciprocal[0], reciprocal[1]}, y, n);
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
        if (!(m_bits(usual) >> lane & 1)) {
            c_complex r = BY_PRECISION(csqrtf, csqrt)(c_number(re[lane], im[lane]));
            root.re[lane] = __real__ r;
            root.im[lane] = __imag__ r;
        }
    return root;
}

WK_INLINE vcomplex complex_root(vcomplex z)
{
    if (__builtin_expect(m_any(m_not(v_is_moderate(z))), false))
        return WK_NAME(wk_sqrt_rare)(z.re, z.im);
    return root_of_moderate(z);
}

MAP_HEAVY(sqrt, cf, UNARY, complex_root)
