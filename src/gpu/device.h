/* What every .cu file includes.
 *
 * Device code keeps to the C subset of CUDA, so that tests can compile it as C and run it under the
 * sanitizers. Grids and blocks have one dimension. Every thread of a block must reach each barrier,
 * and every lane of a warp each shuffle. Nothing is fused unless it is written as fma. */
#ifndef WK_GPU_DEVICE_H
#define WK_GPU_DEVICE_H

#include <math.h>

#include "core/common.h"
#include "core/precision.h"

#ifdef __CUDACC__
/* GPU_KERNEL(name, most threads in a block, argument type, argument) { ... } is name_f32 or
 * name_f64. It is
 * held to 128 registers, so that 16 warps fit in a multiprocessor. */
#define GPU_KERNEL(name, threads, type, argument)                                                  \
    extern "C" __global__ void __launch_bounds__(threads, (511 + threads) / threads)               \
        WK_TYPED(name)(const __grid_constant__ type argument)
#define GPU_INLINE static __device__ __forceinline__
#define UNROLL _Pragma("unroll")

/* One instruction, good to an ulp or two. sqrtf takes eight. */
GPU_INLINE float gpu_quick_sqrt(float x)
{
    float root;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(x));
    return root;
}

/* Likewise, for a normal x. */
GPU_INLINE float gpu_quick_reciprocal(float x)
{
    float reciprocal;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    return reciprocal;
}

/* floor(fraction n), in one instruction at full rate, for n below 2^23. The bits of a subnormal
 * float are its value in the smallest steps. */
GPU_INLINE unsigned gpu_floor_product(float fraction, unsigned n)
{
    return __float_as_uint(__fmul_rd(fraction, __uint_as_float(n)));
}
#endif

enum { WARP = 32 };
#define ALL_LANES 0xFFFFFFFFU

/* A complex number that is loaded at once, and so must be aligned to its size. */
typedef BY_PRECISION(float2, double2) real2;

GPU_INLINE real gpu_fma(real a, real b, real c)
{
    return BY_PRECISION(fmaf, fma)(a, b, c);
}

GPU_INLINE int gpu_lane(void)
{
    return (int)(threadIdx.x % WARP);
}

/* Within the block. */
GPU_INLINE int gpu_warp(void)
{
    return (int)(threadIdx.x / WARP);
}

/* Within the whole launch. */
GPU_INLINE size_t gpu_thread(void)
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

#endif
