#include "radio/wgrid/cpu/index.h"
#include "simd/simd.h"

enum { SLAB_BITS = 20, MASKED = -1 };

/* A key is a whole number: the rectangle above the slab's bits. */
WK_INLINE void find_keys(const wgrid_geometry *g, const wgrid_tiling *tiling, const double uvw[3],
                         const double *frequency, size_t count, double *keys)
{
    double per_u = 1.0 / tiling->cells_u, per_v = 1.0 / tiling->cells_v;
    double per_w = 1.0 / tiling->thickness, across = tiling->across, offset = tiling->slab_offset;
    double u = uvw[0], v = uvw[1], w = uvw[2];
#pragma omp simd
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
        wgrid_place at = wgrid_locate(g, u * frequency[i], v * frequency[i], w * frequency[i]);
        double rectangle = wgrid_quotient(at.v, per_v) * across + wgrid_quotient(at.u, per_u);
        keys[i] = rectangle * (1 << SLAB_BITS) + wgrid_quotient(at.w + offset, per_w);
    }
}

WK_INLINE void mask_keys(const uint8_t *mask, size_t count, double *keys)
{
    if (!memchr(mask, 0, count))
        return;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        keys[i] = mask[i] ? keys[i] : MASKED;
}

/* Bit i is set if a run ends with key i. */
WK_INLINE uint64_t find_ends(const double *keys, size_t count)
{
    uint64_t same = 0, last = (uint64_t)1 << (count - 1);
    for (size_t i = 0; i + 1 < count; i += LANES)
        same |= (uint64_t)m_bits(v_eq(v_load(keys + i), v_load(keys + i + 1))) << i;
    return (~same & (last - 1)) | last;
}

static void WK_NAME(find_runs)(const wk_wgrid_plan *plan, const wgrid_tiling *shared_tiling,
                               const uint8_t *mask, size_t first_row, size_t end_row,
                               size_t *cursors, wgrid_run *runs)
{
    const wgrid_coverage coverage = plan->coverage;
    const wgrid_geometry g = plan->layout.geometry;
    const wgrid_tiling tiling = *shared_tiling;
    _Alignas(V_BYTES) double keys[WGRID_LONGEST_RUN + LANES] = {0};
    for (size_t row = first_row; row < end_row; row++) {
        const double *uvw = coverage.uvw + 3 * row;
        if (isnan(uvw[0]))
            continue;
        for (size_t channel = 0; channel < coverage.channels; channel += WGRID_LONGEST_RUN) {
            size_t count = WK_MIN(coverage.channels - channel, WGRID_LONGEST_RUN);
            find_keys(&g, &tiling, uvw, wgrid_row_frequencies(&coverage, row) + channel, count,
                      keys);
            if (mask)
                mask_keys(mask + row * coverage.channels + channel, count, keys);
            size_t start = 0, end;
            for (uint64_t ends = find_ends(keys, count); ends; ends &= ends - 1, start = end) {
                end = __builtin_ctzll(ends) + 1;
                int64_t key = (int64_t)keys[start];
                if (key == MASKED)
                    continue;
                size_t at = cursors[key >> SLAB_BITS]++;
                if (runs)
                    runs[at] = wgrid_make_run(&tiling, key & ((1 << SLAB_BITS) - 1), row,
                                              channel + start, end - start);
            }
        }
    }
}

const wgrid_index_kernels WK_NAME(wgrid_indexing) = {WK_NAME(find_runs)};
