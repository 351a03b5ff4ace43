/* Between floating-point numbers and integers. */
#include "compat/ipp/template.h"

#define CONVERT_FROM(type, ending) WK_PASTE(WK_PASTE(ippsConvert_##type, WK_BITS), ending)
#define CONVERT_TO(type) WK_PASTE(WK_PASTE(ippsConvert_, WK_BITS), f##type##_Sfs)

static __attribute__((noinline)) real extreme_scale(int shift)
{
    const int greatest = PER_PRECISION(FLT_MAX_EXP, DBL_MAX_EXP) - 1;
    return ldexp(1, -WK_MAX(shift, -greatest));
}

/* 2^-shift */
WK_INLINE real scale_of(int shift)
{
    if (__builtin_expect(shift < -30 || shift > 30, false))
        return extreme_scale(shift);
    return (real)(1LL << (30 - shift)) * (real)0x1p-30;
}

#define FROM(type, function)                                                                       \
    IppStatus CONVERT_FROM(type, f)(const Ipp##type *x, real *y, int len)                          \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, RUN(function)(x, 1, y, len));                                   \
    }
#define SHIFTED_FROM(type, function)                                                               \
    IppStatus CONVERT_FROM(type, f_Sfs)(const Ipp##type *x, real *y, int len, int shift)           \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, RUN(function)(x, scale_of(shift), y, len));                     \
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

#define TO(type, function)                                                                         \
    IppStatus CONVERT_TO(type)(const real *x, Ipp##type *y, int len, IppRoundMode mode, int shift) \
    {                                                                                              \
        REQUIRE_ARRAYS(x &&y, len);                                                                \
        if (mode == ippRndNear)                                                                    \
            return RUN(function)(x, scale_of(shift), y, len);                                      \
        if (mode == ippRndZero)                                                                    \
            return RUN(trunc_##function)(x, scale_of(shift), y, len);                              \
        ROUND_TO_NEAREST_UNTIL_RETURN;                                                             \
        return RUN(round_##function)(x, scale_of(shift), y, len);                                  \
    }

TO(8s, to_i8)
TO(8u, to_u8)
TO(16s, to_i16)
TO(16u, to_u16)
TO(32s, to_i32)
