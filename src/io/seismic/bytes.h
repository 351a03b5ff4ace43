/* Numbers in a file's byte order. Positions count from 1, as in the SEG-Y standard. */
#ifndef WK_IO_SEISMIC_BYTES_H
#define WK_IO_SEISMIC_BYTES_H

#include <string.h>

#include <wavekern/seismic_io.h>

#include "core/common.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Wavekern runs on little-endian hosts");
#define NATIVE_ENDIAN WK_ENDIAN_LITTLE

WK_INLINE uint64_t unsigned_at(const uint8_t *bytes, size_t position, int size, wk_endian endian)
{
    uint64_t value = 0;
    memcpy(&value, bytes + position - 1, size);
    return endian == NATIVE_ENDIAN ? value : __builtin_bswap64(value) >> (64 - 8 * size);
}

WK_INLINE int64_t signed_at(const uint8_t *bytes, size_t position, int size, wk_endian endian)
{
    int spare = 64 - 8 * size;
    return (int64_t)(unsigned_at(bytes, position, size, endian) << spare) >> spare;
}

WK_INLINE double double_at(const uint8_t *bytes, size_t position, wk_endian endian)
{
    uint64_t bits = unsigned_at(bytes, position, 8, endian);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WK_INLINE void put_at(uint8_t *bytes, size_t position, int size, wk_endian endian, uint64_t value)
{
    if (endian != NATIVE_ENDIAN)
        value = __builtin_bswap64(value) >> (64 - 8 * size);
    memcpy(bytes + position - 1, &value, size);
}

#endif
