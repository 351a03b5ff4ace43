/* Arithmetic that IPP has for real and complex numbers alike. */
#include "compat/ipp/template.h"

IppStatus IPP(Copy)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(copy)(x, y, len));
}

IppStatus IPP(Move)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(move)(x, y, len));
}

IppStatus IPP(Set)(element value, element *y, int len)
{
    RETURN_CHECKED(y, len, RUN(fill)(value, y, len));
}

IppStatus IPP(Zero)(element *y, int len)
{
    RETURN_CHECKED(y, len, RUN(zero)(y, len));
}

IppStatus IPP(Flip)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(flip)(x, y, len));
}

IppStatus IPP(Add)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, RUN(add)(a, b, y, len));
}

IppStatus IPP(Sub)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, RUN(sub)(b, a, y, len));
}

IppStatus IPP(Mul)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, RUN(mul)(a, b, y, len));
}

IppStatus IPP(Div)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, RUN(div_warned)(b, a, y, len));
}

IppStatus IPP(AddC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(add_const)(x, value, y, len));
}

IppStatus IPP(SubC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(sub_const)(x, value, y, len));
}

IppStatus IPP(SubCRev)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(const_sub)(value, x, y, len));
}

IppStatus IPP(MulC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(mul_const)(x, value, y, len));
}

#if WK_IS_COMPLEX
/* By its bits. To compare the parts, gcc would pass them through memory, and stall. */
WK_INLINE bool is_zero(element z)
{
    uint64_t words[2] = {0};
    memcpy(words, &z, sizeof z);
    return !((words[0] | words[1]) & PER_PRECISION(0x7FFFFFFF7FFFFFFF, INT64_MAX));
}
#endif

IppStatus IPP(DivC)(const element *x, element value, element *y, int len)
{
    REQUIRE_ARRAYS(x && y, len);
#if WK_IS_COMPLEX
    REQUIRE(!is_zero(value), ippStsDivByZeroErr);
#else
    /* IPP multiplies by the reciprocal. So do we, unless that would lose more than a rounding. */
    const real least = PER_PRECISION(FLT_MIN, DBL_MIN), size = PER_PRECISION(fabsf, fabs)(value);
    if (__builtin_expect(isgreaterequal(size, least) && islessequal(size, 1 / least), true))
        return RUN(mul_const)(x, 1 / value, y, len);
    REQUIRE(value != 0, ippStsDivByZeroErr);
#endif
    return RUN(div_const)(x, value, y, len);
}

IppStatus IPP(Normalize)(const element *x, element *y, int len, element offset, real divisor)
{
    REQUIRE_ARRAYS(x && y, len);
    REQUIRE(!isless(PER_PRECISION(fabsf, fabs)(divisor), PER_PRECISION(FLT_MIN, DBL_MIN)),
            ippStsDivByZeroErr);
    return RUN(normalize)(x, offset, 1 / divisor, y, len);
}

IppStatus IPP_I(Normalize)(element *y, int len, element offset, real divisor)
{
    return IPP(Normalize)(y, y, len, offset, divisor);
}

IppStatus IPP(AddProduct)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, RUN(add_product)(a, b, y, len));
}

IppStatus IPP(AddProductC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(add_scaled)(x, value, y, len));
}

IppStatus IPP(Sqr)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(square)(x, y, len));
}

IppStatus IPP(DotProd)(const element *a, const element *b, int len, element *dot)
{
    RETURN_CHECKED(a && b && dot, len, RUN(dot)(a, b, dot, len));
}

/* The coefficients are those of kernels/window.simd.c. */
WK_INLINE IppStatus window(const element *x, real c0, real c1, real c2, element *y, int len)
{
    REQUIRE(x && y, ippStsNullPtrErr);
    REQUIRE(len >= 3, ippStsSizeErr);
    ROUND_TO_NEAREST_UNTIL_RETURN;
    return RUN(window)(x, c0, c1, c2, y, len);
}

IppStatus IPP(WinHann)(const element *x, element *y, int len)
{
    return window(x, 0, 1, 0, y, len);
}

IppStatus IPP(WinHamming)(const element *x, element *y, int len)
{
    return window(x, 0.08, 0.92, 0, y, len);
}

IppStatus IPP(WinBlackmanStd)(const element *x, element *y, int len)
{
    return window(x, 0, 0.36, 0.64, y, len);
}

UNARY_IN_PLACE(WinHann)
UNARY_IN_PLACE(WinHamming)
UNARY_IN_PLACE(WinBlackmanStd)
UNARY_IN_PLACE(Flip)
UNARY_IN_PLACE(Sqr)
BINARY_IN_PLACE(Add)
BINARY_IN_PLACE(Sub)
BINARY_IN_PLACE(Mul)
BINARY_IN_PLACE(Div)
CONSTANT_IN_PLACE(AddC)
CONSTANT_IN_PLACE(SubC)
CONSTANT_IN_PLACE(SubCRev)
CONSTANT_IN_PLACE(MulC)
CONSTANT_IN_PLACE(DivC)
