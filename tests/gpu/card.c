#include "gpu/card.h"

#include <stdio.h>
#include <stdlib.h>

#include "gpu/driver.h"
#include "gpu/gpu.h"

static wk_run run = {.device = WK_DEVICE_CUDA};

static wk_gpu *begin(void)
{
    wk_gpu *gpu;
    CHECK_OK(wk_gpu_begin(&run, &gpu));
    return gpu;
}

wk_run card_run(void)
{
    unsetenv("WAVEKERN_CUDA_MEMORY");
    if (wk_check_device(&run) != WK_OK)
        test_skip(wk_last_error());
    if (!run.stream) {
        wk_gpu *gpu = begin();
        CUstream stream;
        CHECK_OK(DRIVER(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING));
        CHECK_OK(wk_gpu_end(gpu));
        run.stream = stream;
    }
    return run;
}

void card_limit_memory(size_t bytes)
{
    char megabytes[32];
    snprintf(megabytes, sizeof megabytes, "%g", (double)bytes / 1e6);
    setenv("WAVEKERN_CUDA_MEMORY", megabytes, 1);
}

void *card_copy(const void *host, size_t bytes)
{
    wk_gpu *gpu = begin();
    void *device = wk_gpu_alloc(gpu, bytes);
    wk_gpu_upload(gpu, device, host, bytes);
    CHECK_OK(wk_gpu_end(gpu));
    return device;
}

void card_release(void *host, const void *device, size_t bytes)
{
    wk_gpu *gpu = begin();
    wk_gpu_download(gpu, host, device, host ? bytes : 0);
    wk_gpu_free(gpu, (void *)device);
    CHECK_OK(wk_gpu_end(gpu));
}
