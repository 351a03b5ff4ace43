/* Arithmetic that IPP has for real and complex numbers alike. */
#include "compat/ipp/warnings.h"

IppStatus IPP(Copy)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(copy)(x, y, len));
}

IppStatus IPP(Move)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(move)(x, y, len));
}

IppStatus IPP(Set)(element value, element *y, int len)
{
    RETURN_CHECKED(y, len, WK(fill)(value, y, len));
}

IppStatus IPP(Zero)(element *y, int len)
{
    RETURN_CHECKED(y, len, WK(zero)(y, len));
}

IppStatus IPP(Flip)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(flip)(x, y, len));
}

IppStatus IPP(Add)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, WK(add)(a, b, y, len));
}

IppStatus IPP(Sub)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, WK(sub)(b, a, y, len));
}

IppStatus IPP(Mul)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, WK(mul)(a, b, y, len));
}

IppStatus IPP(Div)(const element *a, const element *b, element *y, int len)
{
    REQUIRE_ARRAYS(a && b && y, len);
    bool by_zero = false;
    FOR_EACH_BLOCK(first, count, len)
    {
        by_zero = by_zero || has_zero(a + first, count);
        WK(div)(b + first, a + first, y + first, count);
    }
    return by_zero ? ippStsDivByZero : ippStsNoErr;
}

IppStatus IPP(AddC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(add_const)(x, value, y, len));
}

IppStatus IPP(SubC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(sub_const)(x, value, y, len));
}

IppStatus IPP(SubCRev)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(const_sub)(value, x, y, len));
}

IppStatus IPP(MulC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(mul_const)(x, value, y, len));
}

IppStatus IPP(DivC)(const element *x, element value, element *y, int len)
{
    REQUIRE_ARRAYS(x && y, len);
    REQUIRE(!is_zero(value), ippStsDivByZeroErr);
    WK(div_const)(x, value, y, len);
    return ippStsNoErr;
}

IppStatus IPP(AddProduct)(const element *a, const element *b, element *y, int len)
{
    RETURN_CHECKED(a && b && y, len, WK(add_product)(a, b, y, len));
}

IppStatus IPP(AddProductC)(const element *x, element value, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(add_scaled)(x, value, y, len));
}

IppStatus IPP(Sqr)(const element *x, element *y, int len)
{
    RETURN_CHECKED(x && y, len, WK(square)(x, y, len));
}

#if WK_IS_COMPLEX
IppStatus IPP(Sqrt)(const element *x, element *y, int len)
{
    REQUIRE_ARRAYS(x && y, len);
    FOR_EACH_BLOCK(first, count, len)
    {
        /* IPP puts -4 - 0i above the branch cut, and adding zero drops the sign of a zero. */
        WK(add_const)(x + first, (element){0}, y + first, count);
        WK(sqrt)(y + first, y + first, count);
    }
    return ippStsNoErr;
}
#else
static IppStatus if_negative(real x)
{
    return isless(x, 0) ? ippStsSqrtNegArg : ippStsNoErr;
}

IppStatus IPP(Sqrt)(const element *x, element *y, int len)
{
    REQUIRE_ARRAYS(x && y, len);
    return apply_and_warn(WK(sqrt), (hazard){WK(min), if_negative}, x, y, len);
}
#endif

IppStatus IPP(DotProd)(const element *a, const element *b, int len, element *dot)
{
    RETURN_CHECKED(a && b && dot, len, WK(dot)(a, b, dot, len));
}

UNARY_IN_PLACE(Flip)
UNARY_IN_PLACE(Sqr)
UNARY_IN_PLACE(Sqrt)
BINARY_IN_PLACE(Add)
BINARY_IN_PLACE(Sub)
BINARY_IN_PLACE(Mul)
BINARY_IN_PLACE(Div)
CONSTANT_IN_PLACE(AddC)
CONSTANT_IN_PLACE(SubC)
CONSTANT_IN_PLACE(SubCRev)
CONSTANT_IN_PLACE(MulC)
CONSTANT_IN_PLACE(DivC)
