#include "seismic/gathers.h"

#include "gpu/gpu.h"

wk_gather wk_gather_on_gpu(wk_gpu *gpu, const wk_gather *gather)
{
    size_t samples = gather->axis.samples;
    wk_gather placed = *gather;
    placed.stride = gather->stride ? gather->stride : samples;
    if (gather->traces > 0 && !wk_gpu_holds(gpu, gather->data)) {
        placed.data = wk_gpu_input_rows(gpu, gather->data, samples * sizeof(float),
                                        placed.stride * sizeof(float), gather->traces);
        placed.stride = samples;
    }
    return placed;
}
