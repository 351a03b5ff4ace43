/* log(1 + x) by the method of log.h. What the sum 1 + x loses to rounding is put back into r. */
#ifndef WK_VMATH_LOG1P_H
#define WK_VMATH_LOG1P_H

#include "vmath/log.h"

/* Below this, c 2^-e is normal. */
static const real LOG1P_LIMIT = BY_PRECISION(0x1p120F, 0x1p1000);

/* log(1 + x) + steps log(2) / 16 */
WK_INLINE vreal log1p_plus_steps(vreal x, vreal steps, bool fast)
{
    vreal sum = x + 1;
    log_parts p = log_split(sum);
    p.steps += steps;
    vreal scale = (vreal)((vuint)p.inverse - p.exponent);
    if (fast) {
        p.r = fused(x, scale, scale - 1);
        /* Adding the steps last is slower than log_join(), but makes up for the rounding of r. */
        vreal rest =
            v_fma(p.r, careful_polynomial(p.r, &base_e.whole), V_LOOKUP(base_e.centre, p.index));
        return v_copy_sign(v_fma(p.steps, v_set(base_e.step), rest), x);
    }
    pair r = product_plus(x - (sum - 1), scale, p.r);
    p.r = r.high;
    return v_copy_sign(log_join_corrected(p, &base_e, r.low), x);
}

WK_INLINE vtest log1p_special(vreal x)
{
    return t_outside(x + 1, SMALLEST_NORMAL, LOG1P_LIMIT);
}

WK_INLINE vreal log1p_ordinary(vreal x, bool fast)
{
    return log1p_plus_steps(x, v_set(-0.0F), fast);
}

/* Past the limit the 1 is lost, so x can be scaled down. */
WK_INLINE vreal log1p_general(vreal x, bool fast)
{
    vmask is_edge = v_is_not_positive_finite(x + 1);
    vmask is_large = v_ge(x, v_set(LOG1P_LIMIT));
    vreal safe = v_select(is_edge, v_set(1), x) * one_unless(is_large, 0x1p-32F);
    vreal y = log1p_plus_steps(safe, zero_unless(is_large, v_set(32 * LOG_STEPS)), fast);
    return v_fix_edges(y, x + 1, LIKE_LOG);
}

#endif
