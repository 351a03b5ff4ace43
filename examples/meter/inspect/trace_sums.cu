/* Sums shifted, interpolated traces, with one thread for each output sample. */
extern "C" __global__ void trace_sums(const float *traces, const int *shifts,
                                      const float *fractions, float *sums, float *energies,
                                      int fold, int samples)
{
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0, energy = 0;
#pragma unroll 1
    for (int k = 0; k < fold; k++) {
        const float *a = traces + k * samples + shifts[k] + t;
        const float w = fractions[k];
        sum += __fmul_rn(1 - w, a[0]) + __fmul_rn(w, a[1]);
        energy += (1 - w) * (a[0] * a[0]) + w * (a[1] * a[1]);
    }
    sums[t] = sum;
    energies[t] = energy;
}
