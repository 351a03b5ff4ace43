/* Channels to frames and back. Two channels are the parts of complex numbers. */
#include <string.h>

#include <wavekern/vector.h>

#include "core/common.h"

/* So many frames at a time stay in the cache while each channel passes over them. */
enum { BLOCK = 256 };

WK_INLINE void transpose(char *const channels[], size_t count, char *frames, size_t n, size_t size,
                         bool to_frames)
{
    for (size_t first = 0; first < n; first += BLOCK)
        for (size_t k = 0; k < count; k++)
            for (size_t i = first; i < WK_MIN(first + BLOCK, n); i++) {
                char *in_channel = channels[k] + i * size;
                char *in_frame = frames + (i * count + k) * size;
                memcpy(to_frames ? in_frame : in_channel, to_frames ? in_channel : in_frame, size);
            }
}

void wk_interleave_f32(const float *const channels[], size_t count, float *y, size_t n)
{
    if (count == 2)
        wk_join_f32(channels[0], channels[1], (wk_cf32 *)y, n);
    else
        transpose((char *const *)channels, count, (char *)y, n, sizeof *y, true);
}

void wk_interleave_f64(const double *const channels[], size_t count, double *y, size_t n)
{
    if (count == 2)
        wk_join_f64(channels[0], channels[1], (wk_cf64 *)y, n);
    else
        transpose((char *const *)channels, count, (char *)y, n, sizeof *y, true);
}

void wk_deinterleave_f32(const float *x, float *const channels[], size_t count, size_t n)
{
    if (count == 2)
        wk_split_cf32((const wk_cf32 *)x, channels[0], channels[1], n);
    else
        transpose((char *const *)channels, count, (char *)x, n, sizeof *x, false);
}

void wk_deinterleave_f64(const double *x, double *const channels[], size_t count, size_t n)
{
    if (count == 2)
        wk_split_cf64((const wk_cf64 *)x, channels[0], channels[1], n);
    else
        transpose((char *const *)channels, count, (char *)x, n, sizeof *x, false);
}
