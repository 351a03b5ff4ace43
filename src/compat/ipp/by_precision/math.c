/* The functions of ippvm.h. */
#include "compat/ipp/warnings.h"

typedef void binary_function(const real *a, const real *b, real *y, size_t n);

/* Here the count is checked before the pointers. */
#define REQUIRE_COUNTED(all_given, len)                                                            \
    REQUIRE((len) > 0, ippStsSizeErr);                                                             \
    REQUIRE(all_given, ippStsNullPtrErr)

static IppStatus if_infinite(real x)
{
    return isinf(x) ? ippStsDomain : ippStsNoErr;
}

static IppStatus if_negative(real x)
{
    return isless(x, 0) ? ippStsDomain : ippStsNoErr;
}

static IppStatus if_not_positive(real x)
{
    return x == 0 ? ippStsSingularity : if_negative(x);
}

static IppStatus if_not_above_minus_one(real x)
{
    return x == -1 ? ippStsSingularity : isless(x, -1) ? ippStsDomain : ippStsNoErr;
}

static IppStatus if_beyond_one(real x)
{
    return isgreater(fabs(x), 1) ? ippStsDomain : ippStsNoErr;
}

WK_INLINE IppStatus unary(unary_function *f, const real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    f(x, y, len);
    return ippStsNoErr;
}

WK_INLINE IppStatus warned(unary_function *f, unary_function *riskiest, IppStatus (*warning)(real),
                           const real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    return apply_and_warn(f, (hazard){riskiest, warning}, x, y, len);
}

WK_INLINE IppStatus binary(binary_function *f, const real *a, const real *b, real *y, int len)
{
    REQUIRE_COUNTED(a && b && y, len);
    f(a, b, y, len);
    return ippStsNoErr;
}

static IppStatus invert(const real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    return RUN(const_div_warned)(1, x, y, len) ? ippStsSingularity : ippStsNoErr;
}

static IppStatus divide(const real *a, const real *b, real *y, int len)
{
    REQUIRE_COUNTED(a && b && y, len);
    return RUN(div_warned)(a, b, y, len) ? ippStsSingularity : ippStsNoErr;
}

WK_INLINE IppStatus root(bool fast, const real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    IppStatus warning = fast ? RUN(sqrt_fast_warned)(x, y, len) : IPP(Sqrt)(x, y, len);
    return warning ? ippStsDomain : ippStsNoErr;
}

static IppStatus any_rsqrt(const real *x, real *y, size_t n)
{
    return apply_and_warn(WK(rsqrt), (hazard){WK(min), if_not_positive}, x, y, (int)n);
}

static IppStatus any_rsqrt_fast(const real *x, real *y, size_t n)
{
    return apply_and_warn(WK(rsqrt_fast), (hazard){WK(min), if_not_positive}, x, y, (int)n);
}

WK_INLINE IppStatus inverse_root(bool fast, const real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    unary_kernel *any = fast ? any_rsqrt_fast : any_rsqrt;
    if (len < STRETCH)
        return any(x, y, len);
    return take_turns(fast ? RUN(ordinary_rsqrt_fast) : RUN(ordinary_rsqrt), any, x, y, len);
}

static bool has_bad_power(const real *x, const real *p, size_t n)
{
    real least;
    WK(min)(x, &least, n);
    for (size_t i = 0; i < n && !isgreater(least, 0); i++)
        if (x[i] == 0 ? isless(p[i], 0)
                      : isless(x[i], 0) && isfinite(x[i]) && islessgreater(p[i], trunc(p[i])))
            return true;
    return false;
}

/* With `p_step` 0, p is one block that serves for all. */
static IppStatus raise_to(binary_function *f, const real *x, const real *p, size_t p_step, real *y,
                          int len)
{
    REQUIRE_COUNTED(x && p && y, len);
    bool bad = false;
    FOR_EACH_BLOCK(first, count, len)
    {
        bad = bad || has_bad_power(x + first, p + first * p_step, count);
        f(x + first, p + first * p_step, y + first, count);
    }
    return bad ? ippStsDomain : ippStsNoErr;
}

static IppStatus raise_to_constant(binary_function *f, const real *x, real power, real *y, int len)
{
    _Alignas(64) real powers[BLOCK];
    WK(fill)(power, powers, WK_MIN((unsigned)len, BLOCK));
    return raise_to(f, x, powers, 0, y, len);
}

static IppStatus sine_and_cosine(void (*f)(const real *, real *, real *, size_t), const real *x,
                                 real *sine, real *cosine, int len)
{
    REQUIRE_COUNTED(x && sine && cosine, len);
    IppStatus status = ippStsNoErr;
    FOR_EACH_BLOCK(first, count, len)
    {
        status = latest(status, find_warning((hazard){WK(max_abs), if_infinite}, x + first, count));
        f(x + first, sine + first, cosine + first, count);
    }
    return status;
}

static IppStatus rotate(void (*f)(const real *, complex_real *, size_t), const real *x,
                        complex_real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    f(x, y, len);
    return ippStsNoErr;
}

WK_INLINE IppStatus magnitude(bool fast, const complex_real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    return fast ? RUN_COMPLEX(magnitude)(x, y, len) : RUN_COMPLEX(hypot)(x, y, len);
}

WK_INLINE IppStatus phase(bool fast, const complex_real *x, real *y, int len)
{
    REQUIRE_COUNTED(x && y, len);
    return fast ? RUN_COMPLEX(phase)(x, y, len) : RUN_COMPLEX(atan2)(x, y, len);
}

WK_INLINE IppStatus multiply(bool conjugate, bool warns, const complex_real *a,
                             const complex_real *b, complex_real *y, int len)
{
    REQUIRE_COUNTED(a && b && y, len);
    IppStatus warning = conjugate ? RUN_COMPLEX(close_mul_conj)(a, b, y, len)
                                  : RUN_COMPLEX(close_mul)(a, b, y, len);
    return warns ? warning : ippStsNoErr;
}

/* clang-format off */
#define DEFINE(name, ending, parameters, body) \
    IppStatus IPP_NAMED(name, ending) parameters { ROUND_TO_NEAREST_UNTIL_RETURN; return body; }
#define UNARY(name, ending, body) DEFINE(name, ending, (const real *x, real *y, Ipp32s len), body)
#define BINARY(name, ending, body) \
    DEFINE(name, ending, (const real *a, const real *b, real *y, Ipp32s len), body)
#define WARNED(name, ending, f, riskiest, warning) \
    UNARY(name, ending, warned(f, WK(riskiest), warning, x, y, len))

/* r and c end the real and the complex names. F names a function of the class's accuracy. */
#define ACCURACY_CLASS(r, c, F, fast) \
    UNARY(Inv, r, invert(x, y, len)) \
    UNARY(Sqrt, r, root(fast, x, y, len)) \
    UNARY(InvSqrt, r, inverse_root(fast, x, y, len)) \
    WARNED(Exp, r, F(exp), max_abs, exp_out_of_range) \
    WARNED(Expm1, r, F(expm1), max, exp_overflow) \
    WARNED(Ln, r, F(log), min, if_not_positive) \
    WARNED(Log10, r, F(log10), min, if_not_positive) \
    WARNED(Log1p, r, F(log1p), min, if_not_above_minus_one) \
    WARNED(Sin, r, F(sin), max_abs, if_infinite) \
    WARNED(Cos, r, F(cos), max_abs, if_infinite) \
    WARNED(Tan, r, F(tan), max_abs, if_infinite) \
    WARNED(Asin, r, F(asin), max_abs, if_beyond_one) \
    WARNED(Acos, r, F(acos), max_abs, if_beyond_one) \
    UNARY(Atan, r, unary(F(atan), x, y, len)) \
    UNARY(Tanh, r, unary(F(tanh), x, y, len)) \
    UNARY(Erf, r, unary(F(erf), x, y, len)) \
    BINARY(Div, r, divide(a, b, y, len)) \
    BINARY(Pow, r, raise_to(F(pow), a, b, 1, y, len)) \
    BINARY(Atan2, r, binary(F(atan2), a, b, y, len)) \
    BINARY(Hypot, r, binary(F(hypot), a, b, y, len)) \
    DEFINE(Powx, r, (const real *x, real power, real *y, Ipp32s len), \
           raise_to_constant(F(pow), x, power, y, len)) \
    DEFINE(SinCos, r, (const real *x, real *sine, real *cosine, Ipp32s len), \
           sine_and_cosine(F(sincos), x, sine, cosine, len)) \
    DEFINE(CIS, c, (const real *x, complex_real *y, Ipp32s len), rotate(F(cis), x, y, len)) \
    DEFINE(Abs, c, (const complex_real *x, real *y, Ipp32s len), magnitude(fast, x, y, len)) \
    DEFINE(Arg, c, (const complex_real *x, real *y, Ipp32s len), phase(fast, x, y, len))

#define FAST(name) WK(name##_fast)
#define EXACT PER_PRECISION(f_A24, f_A53)

ACCURACY_CLASS(PER_PRECISION(f_A11, f_A26), PER_PRECISION(fc_A11, fc_A26), FAST, true)
ACCURACY_CLASS(PER_PRECISION(f_A21, f_A50), PER_PRECISION(fc_A21, fc_A50), FAST, true)
ACCURACY_CLASS(EXACT, PER_PRECISION(fc_A24, fc_A53), WK, false)

#define PRODUCT(name, c, conjugate, warns) \
    DEFINE(name, c, (const complex_real *a, const complex_real *b, complex_real *y, Ipp32s len), \
           multiply(conjugate, warns, a, b, y, len))
#define PRODUCTS(c, warns) PRODUCT(Mul, c, false, warns) PRODUCT(MulByConj, c, true, warns)

PRODUCTS(PER_PRECISION(fc_A11, fc_A26), false)
PRODUCTS(PER_PRECISION(fc_A21, fc_A50), true)

BINARY(Add, EXACT, binary(WK(add), a, b, y, len))
BINARY(Sub, EXACT, binary(WK(sub), a, b, y, len))
BINARY(Mul, EXACT, binary(WK(mul), a, b, y, len))
UNARY(Sqr, EXACT, unary(WK(square), x, y, len))
UNARY(Abs, EXACT, unary(WK(abs), x, y, len))
UNARY(Trunc, f, unary(WK(trunc), x, y, len))
UNARY(Round, f, unary(WK(round), x, y, len))
/* clang-format on */
