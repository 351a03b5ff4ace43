#include "vector/catalog/stream.h"

#include "simd/simd.h"

static void WK_NAME(wk_stream_output)(const void *from, void *to, size_t bytes)
{
    const char *source = from;
    char *target = to;
    size_t done = WK_MIN(-(uintptr_t)to % V_BYTES, bytes);
    if (done)
        memcpy(target, source, done);
    for (; bytes - done >= V_BYTES; done += V_BYTES)
        v_stream((real *)(target + done), *(const unaligned_vreal *)(source + done));
    if (done < bytes)
        memcpy(target + done, source + done, bytes - done);
}

static void WK_NAME(wk_stream_finish)(void)
{
    v_stream_fence();
}

const stream_kernels WK_NAME(wk_stream_kernels) = {WK_NAME(wk_stream_output),
                                                   WK_NAME(wk_stream_finish)};
