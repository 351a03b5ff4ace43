/* log(1 + x) by the method of log.h. What the sum 1 + x loses to rounding is put back into r. */
#ifndef WK_VMATH_LOG1P_H
#define WK_VMATH_LOG1P_H

#include "vmath/log.h"

/* Below this, c 2^-e is normal. */
static const real LOG1P_LIMIT = BY_PRECISION(0x1p120F, 0x1p1000);

/* log(1 + x) + octaves log 2 */
WK_INLINE vreal log1p_plus_octaves(vreal x, vreal octaves, bool fast)
{
    vreal sum = x + 1;
    log_parts p = log_split(sum);
    p.e += octaves;
    vreal scale = (vreal)((vuint)p.inverse - p.exponent);
    if (fast) {
        p.r = fused(x, scale, scale - 1);
        return v_copy_sign(log_join(p, &base_e, fast), x);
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
    return log1p_plus_octaves(x, v_set(-0.0F), fast);
}

/* Past the limit the 1 is lost, so x can be scaled down. */
WK_INLINE vreal log1p_general(vreal x, bool fast)
{
    vmask is_edge = v_is_not_positive_finite(x + 1);
    vmask is_large = v_ge(x, v_set(LOG1P_LIMIT));
    vreal safe = v_select(is_edge, v_set(1), x) * one_unless(is_large, 0x1p-32F);
    vreal y = log1p_plus_octaves(safe, zero_unless(is_large, v_set(32)), fast);
    return v_fix_edges(y, x + 1, LIKE_LOG);
}

#endif
