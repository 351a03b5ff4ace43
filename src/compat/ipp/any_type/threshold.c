/* Thresholds. The level of a complex one is a magnitude, and so cannot be negative. */
#include "compat/ipp/template.h"

#if WK_IS_COMPLEX
#define CLAMP RUN(clamp_magnitude)
#else
#define CLAMP RUN(clamp)
#endif

#define RETURN_THRESHOLDED(level_is_magnitude, call)                                               \
    REQUIRE_ARRAYS(x &&y, len);                                                                    \
    REQUIRE(!(level_is_magnitude && level < 0), ippStsThreshNegLevelErr);                          \
    return call

#define LEVEL_IN_PLACE(name)                                                                       \
    IppStatus IPP_I(name)(element * y, int len, real level)                                        \
    {                                                                                              \
        return IPP(name)(y, y, len, level);                                                        \
    }
#define VALUE_IN_PLACE(name)                                                                       \
    IppStatus IPP_I(name)(element * y, int len, real level, element value)                         \
    {                                                                                              \
        return IPP(name)(y, y, len, level, value);                                                 \
    }

IppStatus IPP(Threshold_LT)(const element *x, element *y, int len, real level)
{
    RETURN_THRESHOLDED(WK_IS_COMPLEX, CLAMP(x, level, INFINITY, y, len));
}

IppStatus IPP(Threshold_GT)(const element *x, element *y, int len, real level)
{
    RETURN_THRESHOLDED(WK_IS_COMPLEX, CLAMP(x, -INFINITY, level, y, len));
}

IppStatus IPP(Threshold_LTVal)(const element *x, element *y, int len, real level, element value)
{
    RETURN_THRESHOLDED(WK_IS_COMPLEX, RUN(replace_below)(x, level, value, y, len));
}

IppStatus IPP(Threshold_GTVal)(const element *x, element *y, int len, real level, element value)
{
    RETURN_THRESHOLDED(WK_IS_COMPLEX, RUN(replace_above)(x, level, value, y, len));
}

IppStatus IPP(Threshold)(const element *x, element *y, int len, real level, IppCmpOp comparison)
{
    REQUIRE_ARRAYS(x && y, len);
    REQUIRE(comparison == ippCmpLess || comparison == ippCmpGreater, ippStsBadArgErr);
    return (comparison == ippCmpLess ? IPP(Threshold_LT) : IPP(Threshold_GT))(x, y, len, level);
}

IppStatus IPP_I(Threshold)(element *y, int len, real level, IppCmpOp comparison)
{
    return IPP(Threshold)(y, y, len, level, comparison);
}

IppStatus IPP(Threshold_LTInv)(const element *x, element *y, int len, real level)
{
    RETURN_THRESHOLDED(true, RUN(inverse_above)(x, level, y, len));
}

LEVEL_IN_PLACE(Threshold_LT)
LEVEL_IN_PLACE(Threshold_GT)
LEVEL_IN_PLACE(Threshold_LTInv)
VALUE_IN_PLACE(Threshold_LTVal)
VALUE_IN_PLACE(Threshold_GTVal)

#if !WK_IS_COMPLEX
IppStatus IPP(Threshold_LTAbs)(const real *x, real *y, int len, real level)
{
    RETURN_THRESHOLDED(true, RUN(magnitude_at_least)(x, level, y, len));
}

IppStatus IPP(Threshold_GTAbs)(const real *x, real *y, int len, real level)
{
    RETURN_THRESHOLDED(true, RUN(magnitude_at_most)(x, level, y, len));
}

IppStatus IPP(Threshold_LTAbsVal)(const real *x, real *y, int len, real level, real value)
{
    RETURN_CHECKED(x && y, len, RUN(replace_magnitude)(x, level, INFINITY, value, value, y, len));
}

IppStatus IPP(Threshold_LTValGTVal)(const real *x, real *y, int len, real low, real below,
                                    real high, real above)
{
    REQUIRE_ARRAYS(x && y, len);
    REQUIRE(!(low > high), ippStsThresholdErr);
    return RUN(replace_outside)(x, low, high, below, above, y, len);
}

IppStatus IPP_I(Threshold_LTValGTVal)(real *y, int len, real low, real below, real high, real above)
{
    return IPP(Threshold_LTValGTVal)(y, y, len, low, below, high, above);
}

LEVEL_IN_PLACE(Threshold_LTAbs)
LEVEL_IN_PLACE(Threshold_GTAbs)
VALUE_IN_PLACE(Threshold_LTAbsVal)
#endif
