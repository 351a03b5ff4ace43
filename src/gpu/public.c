/* The public calls on the device itself. Each is a session with one step. */
#include <wavekern/device.h>

#include "core/parallel.h"
#include "gpu/gpu.h"

typedef enum { NOTHING, ALLOCATE, FREE, UPLOAD, DOWNLOAD, WAIT } device_step;

#if WK_HAS_CUDA
#include "gpu/session.h"

/* Not from the pool: its owner's other streams may use the block until it is freed. */
static void allocate_zeroed(wk_gpu *gpu, size_t bytes, void **block)
{
    CUdeviceptr address = 0;
    GPU_CALL(gpu, cuMemAlloc, &address, WK_MAX(bytes, 1));
    *block = (void *)(uintptr_t)address;
    wk_gpu_fill(gpu, *block, 0, bytes);
    wk_gpu_wait(gpu);
}

/* cuMemFree does not promise to wait for the kernels that still use the block. */
static void free_when_idle(wk_gpu *gpu, void *block)
{
    wk_gpu_note(gpu, wk_driver_status(wk_driver.cuCtxSynchronize(), "cuCtxSynchronize"));
    GPU_CALL(gpu, cuMemFree, device_address(block));
}

static wk_status take_step(const wk_run *run, device_step step, const void *from, void *to,
                           size_t bytes)
{
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(run, &gpu));
    if (step == ALLOCATE)
        allocate_zeroed(gpu, bytes, to);
    else if (step == FREE)
        free_when_idle(gpu, to);
    else if (step == UPLOAD)
        wk_gpu_upload(gpu, to, from, bytes);
    else if (step == DOWNLOAD)
        wk_gpu_download(gpu, to, from, bytes);
    else if (step == WAIT)
        wk_gpu_wait(gpu);
    return wk_gpu_end(gpu);
}
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

wk_status wk_check_device(const wk_run *run)
{
    WK_TRY(wk_check_run(run));
    return run->device == WK_DEVICE_CUDA ? WK_ON_CUDA(take_step(run, NOTHING, NULL, NULL, 0))
                                         : WK_OK;
}

wk_status wk_device_alloc(const wk_run *run, size_t bytes, void **block)
{
    *block = NULL;
    return WK_ON_CUDA(take_step(run, ALLOCATE, NULL, block, bytes));
}

wk_status wk_device_free(void *block)
{
    return block ? WK_ON_CUDA(take_step(&(wk_run){0}, FREE, NULL, block, 0)) : WK_OK;
}

wk_status wk_device_upload(const wk_run *run, const void *host, void *device, size_t bytes)
{
    return WK_ON_CUDA(take_step(run, UPLOAD, host, device, bytes));
}

wk_status wk_device_download(const wk_run *run, const void *device, void *host, size_t bytes)
{
    return WK_ON_CUDA(take_step(run, DOWNLOAD, device, host, bytes));
}

wk_status wk_device_wait(const wk_run *run)
{
    return WK_ON_CUDA(take_step(run, WAIT, NULL, NULL, 0));
}
