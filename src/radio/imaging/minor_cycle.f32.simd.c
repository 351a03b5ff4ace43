#include "radio/imaging/minor_cycle.h"

#include "simd/simd.h"

static size_t WK_NAME(subtract_psf)(const wk_segments *segments, const wk_padded_psf *psf,
                                    ptrdiff_t x, ptrdiff_t y, float amount)
{
    const wk_segments s = *segments;
    const wk_padded_psf p = *psf;
    const vreal scale = v_set(amount);
    vreal peaks = v_set(0);
    vint places = v_set_int(0);
    for (size_t i = 0; i < s.count; i++) {
        size_t column = (size_t)(s.x[i] - x + WK_SEGMENT), row = (size_t)(s.y[i] - y);
        bool overlaps = (column < (size_t)p.width + WK_SEGMENT) & (row < (size_t)p.height);
        const float *shifted =
            p.rows + overlaps * (row * ((size_t)p.width + 2 * (size_t)WK_SEGMENT) + column);
        UNROLL
        for (size_t lane = 0; lane < WK_SEGMENT; lane += LANES) {
            size_t at = i * WK_SEGMENT + lane;
            vreal values =
                v_load(s.values + at) - scale * v_load(shifted + lane) * v_load(s.allowed + at);
            v_store(s.values + at, values);
            places = v_select_int(v_gt(v_abs(values), peaks), v_set_int((ireal)at), places);
            peaks = v_max(v_abs(values), peaks);
        }
    }
    places += v_lane_numbers();
    size_t best = 0;
    for (size_t lane = 1; lane < LANES; lane++)
        if (peaks[lane] > peaks[best] ||
            (peaks[lane] == peaks[best] && places[lane] < places[best]))
            best = lane;
    return (size_t)places[best];
}

const wk_minor_cycle_kernels WK_NAME(wk_minor_cycle) = {WK_NAME(subtract_psf)};
