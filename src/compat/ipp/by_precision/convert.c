/* Between floating-point numbers and integers. */
#include "compat/ipp/template.h"

#define CONVERT_FROM(type, ending) WK_PASTE(WK_PASTE(ippsConvert_##type, WK_BITS), ending)
#define CONVERT_TO(type) WK_PASTE(WK_PASTE(ippsConvert_, WK_BITS), f##type##_Sfs)

static real scale_of(int shift)
{
    if (shift >= -30 && shift <= 30) /* spares a short call the time of ldexp */
        return (real)(1LL << (30 - shift)) * (real)0x1p-30;
    const int greatest = PER_PRECISION(FLT_MAX_EXP, DBL_MAX_EXP) - 1;
    return ldexp(1, -WK_MAX(shift, -greatest));
}

#define FROM(type, function)                                                                       \
    IppStatus CONVERT_FROM(type, f)(const Ipp##type *x, real *y, int len)                          \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, WK(function)(x, 1, y, len));                                    \
    }
#define SHIFTED_FROM(type, function)                                                               \
    IppStatus CONVERT_FROM(type, f_Sfs)(const Ipp##type *x, real *y, int len, int shift)           \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, WK(function)(x, scale_of(shift), y, len));                      \
    }

#if WK_BITS == 32
FROM(8s, from_i8)
FROM(8u, from_u8)
FROM(16s, from_i16)
FROM(16u, from_u16)
#endif
FROM(32s, from_i32)
SHIFTED_FROM(16s, from_i16)
SHIFTED_FROM(32s, from_i32)

/* The kernels round to nearest. For the other modes this rounds first, into `whole`. */
static void round_by_mode(const real *x, IppRoundMode mode, int shift, real *whole, size_t n)
{
    if (shift) {
        WK(mul_const)(x, scale_of(shift), whole, n);
        x = whole;
    }
    (mode == ippRndZero ? WK(trunc) : WK(round))(x, whole, n);
}

#define TO(type, function)                                                                         \
    IppStatus CONVERT_TO(type)(const real *x, Ipp##type *y, int len, IppRoundMode mode, int shift) \
    {                                                                                              \
        if (mode == ippRndNear) {                                                                  \
            RETURN_CHECKED(x &&y, len, WK(function)(x, scale_of(shift), y, len));                  \
        }                                                                                          \
        REQUIRE_ARRAYS(x &&y, len);                                                                \
        ROUND_TO_NEAREST_UNTIL_RETURN;                                                             \
        _Alignas(64) real whole[BLOCK];                                                            \
        FOR_EACH_BLOCK(first, count, len)                                                          \
        {                                                                                          \
            round_by_mode(x + first, mode, shift, whole, count);                                   \
            WK(function)(whole, 1, y + first, count);                                              \
        }                                                                                          \
        return ippStsNoErr;                                                                        \
    }

TO(8s, to_i8)
TO(8u, to_u8)
TO(16s, to_i16)
TO(16u, to_u16)
TO(32s, to_i32)
