/* Kernels whose machine code is known. Lines that the tests look for end with a name in a comment.
 */
__device__ __forceinline__ float weigh(float a, float w, float sum)
{
    return sum + a * w; /* inlined */
}

extern "C" __global__ void staged(const float4 *x, float *y, int n)
{
    __shared__ float weights[512];
    weights[threadIdx.x] = y[threadIdx.x];
    __syncthreads();
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        const float4 v = x[i + threadIdx.x];
        sum = weigh(v.x / v.y + v.z - v.w, weights[i], sum);
    }
    atomicAdd(y, __shfl_down_sync(~0U, sum, 1));
}

template <typename real> __global__ void widened(const float *x, real *y)
{
    y[threadIdx.x] += x[threadIdx.x] * x[threadIdx.x];
}
template __global__ void widened<double>(const float *, double *);

extern "C" __global__ void indexed(float *x, const int *order, int n)
{
    float local[64];
    for (int i = 0; i < 64; i++)
        local[i] = x[i];
#pragma unroll 1
    for (int i = 0; i < n; i++)
        x[i] = local[order[i]];
}
