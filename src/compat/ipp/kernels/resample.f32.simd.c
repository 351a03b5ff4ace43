#include "compat/ipp/kernels/resample.h"

#include <math.h>
#include <stdlib.h>

#include "simd/complex.h"

/* Places in the table are in fixed point, so that scalar registers can find the entries while
 * vectors find the fractions. That is three times as fast as gather instructions. */
enum { POINT = 32, TAPS = LANES / 2 };

WK_INLINE double two_floats(const float *p)
{
    double both;
    memcpy(&both, p, sizeof both);
    return both;
}

/* `count` samples times the filter at place, place + step, ...: each as a pair of lanes, which take
 * their shares of the entries on either side. */
WK_INLINE vreal weigh(const float *wing, int64_t place, int64_t step, const float *x, size_t count)
{
#define ENTRIES(k) (k < count ? two_floats(wing + ((place + k * step) >> POINT)) : 0)
    double __attribute__((vector_size(V_BYTES))) entries = {V_EACH_PAIR(ENTRIES)};
    vuint fraction = (uint32_t)place + (vuint)(v_lane_numbers() / 2) * (uint32_t)step;
    vuint share = fraction ^ (vuint)(v_lane_numbers() % 2 - 1);
    vreal samples = count == TAPS ? v_load_twice(x, TAPS)
                                  : V_SHUFFLE(v_load_first(x, count), v_set(0), V_EACH_TWICE);
    return (vreal)entries * (v_to_real((vint)(share >> 1)) * 0x1p-31F) * samples;
}

WK_INLINE vreal wing_sum(const float *wing, int64_t place, int64_t step, const float *x,
                         size_t count)
{
    vreal sum = v_set(0);
    for (; count >= TAPS; count -= TAPS, x += TAPS, place += TAPS * step)
        sum += weigh(wing, place, step, x, TAPS);
    return count ? sum + weigh(wing, place, step, x, count) : sum;
}

/* How many of start, start + step, ... are in the table, for a start from 0 to one step. */
WK_INLINE int64_t taps_from(int64_t start, int64_t step, lldiv_t steps_in_table)
{
    return steps_in_table.quot + (start < steps_in_table.rem) -
           (start - step == steps_in_table.rem);
}

static void WK_NAME(wk_resample)(resampling r, const float *x, float *y, int count)
{
    const int64_t step = llround(ldexp(fmin(r.factor, 1) * r.table->steps, POINT));
    const lldiv_t steps_in_table = lldiv((int64_t)(r.table->last + 1) << POINT, step);
    for (int i = 0; i < count; i++) {
        double time = r.start + i / r.factor, whole = floor(time);
        const float *after = x + (ptrdiff_t)whole + 1;
        int64_t left = (int64_t)((time - whole) * (double)step), right = step - left;
        int64_t left_taps = taps_from(left, step, steps_in_table);
        vreal sum =
            wing_sum(r.table->wing, left + (left_taps - 1) * step, -step, after - left_taps,
                     left_taps) +
            wing_sum(r.table->wing, right, step, after, taps_from(right, step, steps_in_table));
        y[i] = r.gain * v_sum(sum);
    }
}

const resample_kernels WK_NAME(wk_resample_kernels) = {WK_NAME(wk_resample)};
