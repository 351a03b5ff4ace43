/* Makes a .cu file compile as C. Each CUDA thread is a pthread, and blocks run one after another,
 * so ThreadSanitizer sees a missing barrier and AddressSanitizer a missing bounds check. */
#ifndef WK_TESTS_CUDA_AS_C_H
#define WK_TESTS_CUDA_AS_C_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's names. */

typedef struct {
    void (*run)(const void *argument);
    size_t argument_bytes;
    unsigned most_threads;
} shim_kernel;

#define GPU_KERNEL(name, threads, type, argument)                                                  \
    static void name(type argument);                                                               \
    static void run_##name(const void *pointer)                                                    \
    {                                                                                              \
        name(*(const type *)pointer);                                                              \
    }                                                                                              \
    WK_API const shim_kernel WK_TYPED(name) = {run_##name, sizeof(type), threads};                 \
    static void name(const type argument)
#define GPU_INLINE static inline
#define UNROLL
#define __shared__ static
#define gpu_quick_reciprocal(x) (1 / (x))
#define __ldg(pointer) (*(pointer))

typedef struct {
    unsigned x;
} shim_index;
extern _Thread_local shim_index threadIdx, blockIdx, blockDim, gridDim;

typedef struct __attribute__((aligned(8))) {
    float x, y;
} float2;

typedef struct __attribute__((aligned(16))) {
    float x, y, z, w;
} float4;

typedef struct __attribute__((aligned(16))) {
    double x, y;
} double2;

void __syncthreads(void);
int __syncthreads_or(int vote);
void __syncwarp(void);

/* Replaces `value` by that of another lane; by its own, if there is no such lane. */
void shim_exchange(void *value, size_t bytes, int lane);

#define __shfl_sync(mask, value, lane)                                                             \
    ({                                                                                             \
        __auto_type exchanged = +(value);                                                          \
        shim_exchange(&exchanged, sizeof exchanged, lane);                                         \
        exchanged;                                                                                 \
    })
#define __shfl_xor_sync(mask, value, bits) __shfl_sync(mask, value, gpu_lane() ^ (bits))
#define __shfl_up_sync(mask, value, distance) __shfl_sync(mask, value, gpu_lane() - (distance))
#define __shfl_down_sync(mask, value, distance) __shfl_sync(mask, value, gpu_lane() + (distance))

/* Relaxed, as on the device: an atomic orders nothing else. */
#define SHIM_ATOMIC(address, value, result)                                                        \
    ({                                                                                             \
        __auto_type target = (address);                                                            \
        __typeof__(*target) operand = (value), old, new;                                           \
        __atomic_load(target, &old, __ATOMIC_RELAXED);                                             \
        do                                                                                         \
            new = (result);                                                                        \
        while (!__atomic_compare_exchange(target, &old, &new, 1, __ATOMIC_RELAXED,                 \
                                          __ATOMIC_RELAXED));                                      \
        old;                                                                                       \
    })
#define atomicAdd(address, value) SHIM_ATOMIC(address, value, old + operand)
#define atomicMin(address, value) SHIM_ATOMIC(address, value, old < operand ? old : operand)
#define atomicMax(address, value) SHIM_ATOMIC(address, value, old > operand ? old : operand)

static inline unsigned __float_as_uint(float x)
{
    unsigned bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float __uint_as_float(unsigned bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* The C library may have functions of these names. */
#define sincospi(x, sine, cosine) sincos(M_PI *(x), sine, cosine)
#define sincospif(x, sine, cosine) sincosf((float)(M_PI * (x)), sine, cosine)

/* NaN gives 0. */
static inline float __saturatef(float x)
{
    return x > 0 ? fminf(x, 1) : 0;
}

static inline unsigned gpu_floor_product(float fraction, unsigned n)
{
    return (unsigned)((double)fraction * n);
}

/* Wrong by an ulp either way, as the device's may be. */
static inline float gpu_quick_sqrt(float x)
{
    float root = sqrtf(x);
    return isnormal(root) ? __uint_as_float(__float_as_uint(root) + __float_as_uint(x) % 3 - 1)
                          : root;
}

/* NOLINTEND(bugprone-reserved-identifier) */

#endif
