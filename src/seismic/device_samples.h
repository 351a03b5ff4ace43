/* How device kernels read a trace's samples. */
#ifndef WK_SEISMIC_DEVICE_SAMPLES_H
#define WK_SEISMIC_DEVICE_SAMPLES_H

#include <float.h>

#include "gpu/device.h"

GPU_INLINE float finite_or_zero(float x)
{
    return fabsf(x) <= FLT_MAX ? x : 0;
}

/* A whole warp raises *peak_bits to the trace's largest amplitude. */
GPU_INLINE void raise_peak(const float *data, int samples, uint32_t *peak_bits)
{
    float peak = 0;
    for (int i = gpu_lane(); i < samples; i += WARP)
        peak = fmaxf(peak, fabsf(finite_or_zero(data[i])));
    UNROLL
    for (int distance = 1; distance < WARP; distance *= 2)
        peak = fmaxf(peak, __shfl_xor_sync(ALL_LANES, peak, distance));
    if (gpu_lane() == 0) /* the bits of positive floats are in their order */
        atomicMax(peak_bits, __float_as_uint(peak));
}

#endif
