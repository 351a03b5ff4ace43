/* Quotients and roots that also look for the arguments that IPP warns of. */
#include <wavekern/compat/ipptypes.h>

#include "compat/ipp/kernels/shapes.h"
#include "vector/kernels/clamp.h"
#include "vector/kernels/quotient.h"

typedef struct {
    vreal value;
    bool warns;
} warned_real;

typedef struct {
    vcomplex value;
    bool warns;
} warned_complex;

#define MAP_WARNED(name, tag, shape, op, warning)                                                  \
    MAP_KERNEL(name, tag, shape, op, MIXED, STORE_WARNING_##warning, LANES, UNROLL_##tag)
#define UNROLL_f 4
#define UNROLL_cf 2
#define STORE_WARNED(warning, o, first, result, count)                                             \
    (_Generic(*o->y, real                                                                          \
              : v_store_reals, complex_real                                                        \
              : v_store_mixed)(o->y + (first), result.value, count),                               \
     o->status = result.warns ? warning : o->status)
#define STORE_WARNING_DivByZero(...) STORE_WARNED(ippStsDivByZero, __VA_ARGS__)
#define STORE_WARNING_InvZero(...) STORE_WARNED(ippStsInvZero, __VA_ARGS__)
#define STORE_WARNING_SqrtNegArg(...) STORE_WARNED(ippStsSqrtNegArg, __VA_ARGS__)
#define V_LOAD_f_mixed v_load_reals

WK_INLINE warned_real real_quotient(vreal a, vreal b)
{
    return (warned_real){a / b, m_any(v_eq(b, v_set(0)))};
}

WK_INLINE warned_complex complex_quotient(vcomplex a, vcomplex b)
{
    bool by_zero = __builtin_expect(m_any(v_is_extreme(b)), false) && m_any(v_is_zero(b));
    return (warned_complex){divide_complex(a, b), by_zero};
}

WK_INLINE warned_real real_inverse(vreal x, vreal level)
{
    return real_quotient(v_set(1), magnitude_at_least(x, level));
}

WK_INLINE warned_complex complex_inverse(vcomplex z, vreal level)
{
    return complex_quotient((vcomplex){v_set(1), v_set(0)},
                            clamp_complex(z, level, v_set(INFINITY)));
}

WK_INLINE warned_real real_root(vreal x)
{
#if V_HAS_ROOT_ESTIMATE
    if (__builtin_expect(!t_any(newton_sqrt_special(x)), true))
        return (warned_real){newton_sqrt_finish(newton_sqrt_reduce(x, false), false), false};
#endif
    return (warned_real){v_sqrt(x), m_any(v_lt(x, v_set(0)))};
}

WK_INLINE warned_real fast_real_root(vreal x)
{
    return (warned_real){sqrt_of_any(x, true), m_any(v_lt(x, v_set(0)))};
}

MAP_WARNED(div_warned, f, BINARY, real_quotient, DivByZero)
MAP_WARNED(div_warned, cf, BINARY, complex_quotient, DivByZero)
MAP_WARNED(const_div_warned, f, OF_CONSTANT, real_quotient, DivByZero)
MAP_WARNED(inverse_above, f, BY_LEVEL, real_inverse, InvZero)
MAP_WARNED(inverse_above, cf, BY_LEVEL, complex_inverse, InvZero)
MAP_WARNED(sqrt_warned, f, UNARY, real_root, SqrtNegArg)
MAP_WARNED(sqrt_fast_warned, f, UNARY, fast_real_root, SqrtNegArg)
