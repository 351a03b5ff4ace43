#include "io/seismic/samples.h"
#include "io/seismic/segy.h"
#include "simd/simd.h"

typedef int16_t vshort __attribute__((vector_size(V_BYTES / 2)));
typedef uint16_t vushort __attribute__((vector_size(V_BYTES / 2)));

WK_INLINE vuint swap_bytes(vuint word)
{
    return ((word << 8 | word >> 24) & 0x00FF00FF) | ((word >> 8 | word << 24) & 0xFF00FF00);
}

/* sign * fraction * 2^-24 * 16^(exponent - 64), whether or not the fraction is normalised. The
   power is beyond float's range, so it is applied as two equal factors; the first is exact. */
WK_INLINE vreal from_ibm(vuint word)
{
    vint biased = (vint)(word >> 23 & 0xFE) - 140 + 127;
    vreal factor = (vreal)((vuint)(biased & ~(biased >> 31)) << 23);
    vreal magnitude = v_to_real((vint)(word & 0xFFFFFF)) * factor * factor;
    return (vreal)((vuint)magnitude | (word & 0x80000000));
}

WK_INLINE vreal decode_vector(const uint8_t *raw, int format, bool swap, vint *replaced)
{
    if (format == FORMAT_INT16) {
        vushort half;
        memcpy(&half, raw, sizeof half);
        half = swap ? half << 8 | half >> 8 : half;
        return v_to_real(__builtin_convertvector((vshort)half, vint));
    }
    vuint word = (vuint)v_load((const real *)raw);
    word = swap ? swap_bytes(word) : word;
    if (format == FORMAT_INT32)
        return v_to_real((vint)word);
    vreal value = format == FORMAT_IBM ? from_ibm(word) : (vreal)word;
    vint not_finite = (0x7F7FFFFF - (vint)v_abs(value)) >> 31;
    *replaced -= not_finite;
    return (vreal)((vint)value & ~not_finite);
}

WK_INLINE size_t decode(const uint8_t *raw, int format, bool swap, float *samples, size_t count)
{
    size_t size = format == FORMAT_INT16 ? 2 : 4, i = 0, total = 0;
    vint replaced = {0};
    for (; i + LANES <= count; i += LANES)
        v_store(samples + i, decode_vector(raw + i * size, format, swap, &replaced));
    if (i < count) {
        uint8_t tail[V_BYTES] = {0};
        memcpy(tail, raw + i * size, (count - i) * size);
        v_store_first(samples + i, decode_vector(tail, format, swap, &replaced), count - i);
    }
    for (int lane = 0; lane < LANES; lane++)
        total += replaced[lane];
    return total;
}

#define DEFINE_DECODER(name, format)                                                               \
    static size_t WK_NAME(name)(const uint8_t *raw, bool swap, float *samples, size_t count)       \
    {                                                                                              \
        return swap ? decode(raw, format, true, samples, count)                                    \
                    : decode(raw, format, false, samples, count);                                  \
    }

DEFINE_DECODER(decode_ibm, FORMAT_IBM)
DEFINE_DECODER(decode_ieee, FORMAT_IEEE)
DEFINE_DECODER(decode_int32, FORMAT_INT32)
DEFINE_DECODER(decode_int16, FORMAT_INT16)

static void WK_NAME(encode_swapped)(const float *samples, uint8_t *raw, size_t count)
{
    real *words = (real *)raw;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        v_store(words + i, (vreal)swap_bytes((vuint)v_load(samples + i)));
    if (i < count)
        v_store_first(words + i, (vreal)swap_bytes((vuint)v_load_first(samples + i, count - i)),
                      count - i);
}

const sample_kernels WK_NAME(wk_sample_kernels) = {
    .ibm = WK_NAME(decode_ibm),
    .ieee = WK_NAME(decode_ieee),
    .int32 = WK_NAME(decode_int32),
    .int16 = WK_NAME(decode_int16),
    .encode_swapped = WK_NAME(encode_swapped),
};
