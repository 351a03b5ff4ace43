#include "core/parallel.h"
#include "gpu/gpu.h"

#if WK_HAS_CUDA
static wk_status try_gpu(const wk_run *run)
{
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(run, &gpu));
    return wk_gpu_end(gpu);
}
#endif

wk_status wk_check_device(const wk_run *run)
{
    WK_TRY(wk_check_run(run));
    return run->device == WK_DEVICE_CUDA ? WK_ON_CUDA(try_gpu(run)) : WK_OK;
}
