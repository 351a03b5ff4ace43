/* With x = 2^e m and m from about 1 to 2, log x = e log 2 - log c + log(1 + r). Entry j of a table
 * gives c, an inverse of m so short that r = m c - 1 is exact. Around x = 1, r is x - 1 and the
 * rest is zero, so nothing cancels. One shift of the bits of x gives 16 e + j, which serves both as
 * the index and as a count of steps of log(2) / 16; the tables hold what that count misses. */
#ifndef WK_VMATH_LOG_H
#define WK_VMATH_LOG_H

#include "vmath/coefficients/log.h"

enum { LOG_TABLE_BITS = 4, LOG_STEPS = 1 << LOG_TABLE_BITS };

typedef struct {
    vreal steps, r;
    vuint index;
    vreal inverse;  /* c */
    vuint exponent; /* e, in the place of an exponent */
} log_parts;

/* For a positive normal x. Any other gives finite parts, and raises no flag. */
WK_INLINE log_parts log_split(vreal x)
{
    vuint offset = (vuint)x - bits_of(LOG_LOWEST_MANTISSA);
    vuint exponent = offset & -EXPONENT_UNIT;
    vfixed steps = v_top_bits(offset, MANTISSA_BITS - LOG_TABLE_BITS);
    vreal m = (vreal)((vuint)x - exponent), inverse = V_LOOKUP(log_inverses, steps.steps);
    return (log_parts){steps.value, fused(m, inverse, v_set(-1)), steps.steps, inverse, exponent};
}

/* The same for a subnormal x too. */
WK_INLINE log_parts log_split_any(vreal x)
{
    vreal octaves = zero_unless(v_is_above(v_set(SMALLEST_NORMAL), v_abs(x)), v_set(MANTISSA_BITS));
    log_parts p = log_split(v_ldexp(x, octaves));
    p.steps = v_fnma(octaves, v_set(LOG_STEPS), p.steps);
    return p;
}

/* e log 2 - log c. The high part is exact. */
WK_INLINE pair log_of_centre(log_parts p, const log_base *base)
{
    return (pair){v_fma(p.steps, v_set(base->step_high), V_LOOKUP(base->centre_high, p.index)),
                  v_fma(p.steps, v_set(base->step_low), V_LOOKUP(base->centre_low, p.index))};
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
    centre = v_fma(p.steps, v_set(base->step), centre);
    return fused(p.r, careful_polynomial(p.r, &base->whole), centre);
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
