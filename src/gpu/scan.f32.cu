/* An exclusive prefix sum in two launches. A thread takes a run of consecutive counts. */
#include "gpu/device.h"
#include "gpu/scan.h"

/* The sum of `mine` over the block's threads up to and including this one. */
GPU_INLINE uint32_t running_total(uint32_t mine)
{
    __shared__ uint32_t warp_totals[SCAN_THREADS / WARP];
    for (int distance = 1; distance < WARP; distance *= 2) {
        uint32_t below = __shfl_up_sync(ALL_LANES, mine, distance);
        mine += gpu_lane() >= distance ? below : 0;
    }
    if (gpu_lane() == WARP - 1)
        warp_totals[gpu_warp()] = mine;
    __syncthreads();
    for (int warp = 0; warp < gpu_warp(); warp++)
        mine += warp_totals[warp];
    return mine;
}

GPU_INLINE uint32_t run_total(const scan_arguments *scan, size_t first)
{
    uint32_t total = 0;
    UNROLL
    for (size_t i = 0; i < SCAN_RUN; i++)
        total += first + i < scan->length ? scan->counts[first + i] : 0;
    return total;
}

GPU_KERNEL(scan_chunk_totals, SCAN_THREADS, scan_arguments, scan)
{
    uint32_t total = running_total(run_total(&scan, gpu_thread() * SCAN_RUN));
    if (threadIdx.x == SCAN_THREADS - 1)
        scan.chunk_totals[blockIdx.x] = total;
}

GPU_KERNEL(scan_chunks, SCAN_THREADS, scan_arguments, scan)
{
    uint32_t earlier = 0;
    for (size_t chunk = threadIdx.x; chunk < blockIdx.x; chunk += SCAN_THREADS)
        earlier += scan.chunk_totals[chunk];
    __shared__ uint32_t before_chunk;
    earlier = running_total(earlier);
    if (threadIdx.x == SCAN_THREADS - 1)
        before_chunk = earlier;
    __syncthreads();

    size_t first = gpu_thread() * SCAN_RUN;
    uint32_t mine = run_total(&scan, first), sum = before_chunk + running_total(mine) - mine;
    for (size_t i = first; i < WK_MIN(first + SCAN_RUN, scan.length); i++) {
        uint32_t count = scan.counts[i];
        scan.counts[i] = sum;
        sum += count;
    }
}
