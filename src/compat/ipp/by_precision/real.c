/* What IPP has for real numbers only. */
#include "compat/ipp/warnings.h"

IppStatus IPP(Abs)(const real *x, real *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(abs)(x, y, len));
}

IppStatus IPP(Exp)(const real *x, real *y, int len)
{
    ROUND_TO_NEAREST_UNTIL_RETURN;
    REQUIRE_ARRAYS(x && y, len);
    return apply_and_warn(WK(exp), (hazard){WK(max_abs), exp_out_of_range}, x, y, len);
}

static IppStatus if_not_positive(real x)
{
    return x == 0 ? ippStsLnZeroArg : isless(x, 0) ? ippStsLnNegArg : ippStsNoErr;
}

IppStatus IPP(Ln)(const real *x, real *y, int len)
{
    ROUND_TO_NEAREST_UNTIL_RETURN;
    REQUIRE_ARRAYS(x && y, len);
    return apply_and_warn(WK(log), (hazard){WK(min), if_not_positive}, x, y, len);
}

UNARY_IN_PLACE(Abs)
UNARY_IN_PLACE(Exp)
UNARY_IN_PLACE(Ln)

#if WK_BITS == 32
IppStatus IPP(DivCRev)(const real *x, real value, real *y, int len)
{
    RETURN_CHECKED(x && y, len, RUN(const_div_warned)(value, x, y, len));
}

CONSTANT_IN_PLACE(DivCRev)
#endif

#define EVERY(name, function)                                                                      \
    IppStatus IPP(name)(const real *a, const real *b, real *y, Ipp32u len)                         \
    {                                                                                              \
        RETURN_CHECKED(a &&b &&y, (int)len, RUN(function)(a, b, y, len));                          \
    }                                                                                              \
    IppStatus IPP_I(name)(const real *a, real *y, PER_PRECISION(int, Ipp32u) len)                  \
    {                                                                                              \
        return IPP(name)(a, y, y, len);                                                            \
    }

EVERY(MinEvery, minimum)
EVERY(MaxEvery, maximum)

/* `index` may be NULL. */
WK_INLINE real extreme_at(IppStatus (*search)(const real *, size_t *, size_t), const real *x,
                          int len, int *index)
{
    size_t found;
    search(x, &found, len);
    if (index)
        *index = (int)found;
    return x[found];
}

#define EXTREME(name, function, measure)                                                           \
    IppStatus IPP(name)(const real *x, int len, real *extreme)                                     \
    {                                                                                              \
        RETURN_CHECKED(x &&extreme, len, RUN(function)(x, extreme, len));                          \
    }                                                                                              \
    IppStatus IPP(name##Indx)(const real *x, int len, real *extreme, int *index)                   \
    {                                                                                              \
        REQUIRE_ARRAYS(x &&extreme, len);                                                          \
        *extreme = measure(extreme_at(RUN(arg##function), x, len, index));                         \
        return ippStsNoErr;                                                                        \
    }

EXTREME(Min, min, (real))
EXTREME(Max, max, (real))
EXTREME(MinAbs, min_abs, fabs)
EXTREME(MaxAbs, max_abs, fabs)

IppStatus IPP(MinMax)(const real *x, int len, real *min, real *max)
{
    RETURN_CHECKED(x && min && max, len, RUN(min_max)(x, min, max, len));
}

IppStatus IPP(MinMaxIndx)(const real *x, int len, real *min, int *min_index, real *max,
                          int *max_index)
{
    REQUIRE_ARRAYS(x && min && min_index && max && max_index, len);
    *min = extreme_at(RUN(argmin), x, len, min_index);
    *max = extreme_at(RUN(argmax), x, len, max_index);
    return ippStsNoErr;
}
