/* With x = 2^e m and m near 1, log x = e log 2 - log c + log(1 + r). The table gives c, an
 * inverse of m so short that r = m c - 1 is exact. Around m = 1, c is 1, so nothing cancels. */
#ifndef WK_VMATH_LOG_H
#define WK_VMATH_LOG_H

#include "vmath/coefficients/log.h"

enum { LOG_TABLE_BITS = 4 };

typedef struct {
    vreal e, r;
    vuint index;
    vreal inverse;  /* c */
    vuint exponent; /* e, in the place of an exponent */
} log_parts;

/* For a positive normal x. Any other gives finite parts, and raises no flag. */
WK_INLINE log_parts log_split(vreal x)
{
    vuint offset = (vuint)x - bits_of(LOG_LOWEST_MANTISSA);
    vuint exponent = offset & -EXPONENT_UNIT, index = offset >> (MANTISSA_BITS - LOG_TABLE_BITS);
    vreal m = (vreal)((vuint)x - exponent), inverse = V_LOOKUP(log_inverses, index);
    return (log_parts){v_exponent_to_real(offset), fused(m, inverse, v_set(-1)), index, inverse,
                       exponent};
}

/* The same for a subnormal x too. */
WK_INLINE log_parts log_split_any(vreal x)
{
    vmask is_small = v_is_above(v_set(SMALLEST_NORMAL), v_abs(x));
    log_parts p = log_split(x * one_unless(is_small, (real)EXPONENT_UNIT));
    p.e -= zero_unless(is_small, v_set(MANTISSA_BITS));
    return p;
}

/* e log 2 - log c. The high part is exact. */
WK_INLINE pair log_of_centre(log_parts p, const log_base *base)
{
    return (pair){v_fma(p.e, v_set(base->octave_high), V_LOOKUP(base->centre_high, p.index)),
                  v_fma(p.e, v_set(base->octave_low), V_LOOKUP(base->centre_low, p.index))};
}

/* The 1-ULP logarithm, plus a small correction. */
WK_INLINE vreal log_join_corrected(log_parts p, const log_base *base, vreal correction)
{
    pair centre = log_of_centre(p, base);
    pair lead = base == &base_e ? ordered_sum(centre.high, p.r)
                                : product_plus(p.r, v_set(base->slope), centre.high);
    vreal low = (centre.low + correction) + lead.low;
    const series *s = &base->beyond_slope;
    if (base == &base_e) /* whose first term is zero */
        return lead.high + v_fma(p.r * p.r, sum_of_terms(p.r, s->terms + 1, s->count - 1), low);
    return lead.high + v_fma(p.r, polynomial(p.r, s), low);
}

WK_INLINE vreal log_join(log_parts p, const log_base *base, bool fast)
{
    if (!fast)
        return log_join_corrected(p, base, v_set(-0.0F));
    vreal centre = V_LOOKUP(base->centre, p.index);
    centre = base == &base_2 ? p.e + centre : v_fma(p.e, v_set(base->octave), centre);
    return v_fma(p.r, careful_polynomial(p.r, &base->whole), centre);
}

WK_INLINE vreal log_with_edges(vreal x, const log_base *base, bool fast)
{
    return v_fix_edges(log_join(log_split_any(x), base, fast), x, LIKE_LOG);
}

WK_INLINE vtest log_special(vreal x)
{
    return t_outside(x, SMALLEST_NORMAL, INFINITY);
}

WK_INLINE vreal log_ordinary(vreal x, bool fast)
{
    return log_join(log_split(x), &base_e, fast);
}

WK_INLINE vreal log_general(vreal x, bool fast)
{
    return log_with_edges(x, &base_e, fast);
}

#endif
