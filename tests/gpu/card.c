#include "gpu/card.h"

#include <stdio.h>
#include <stdlib.h>

#include <wavekern/device.h>

#include "gpu/driver.h"
#include "gpu/gpu.h"

static wk_run run = {.device = WK_DEVICE_CUDA};

wk_run card_run(void)
{
    unsetenv("WAVEKERN_CUDA_MEMORY");
    if (wk_check_device(&run) != WK_OK)
        test_skip(wk_last_error());
    if (!run.stream) {
        wk_gpu *gpu;
        CHECK_OK(wk_gpu_begin(&run, &gpu));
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
    void *device;
    CHECK_OK(wk_device_alloc(&run, bytes, &device));
    CHECK_OK(wk_device_upload(&run, host, device, bytes));
    return device;
}

void card_release(void *host, const void *device, size_t bytes)
{
    CHECK_OK(wk_device_download(&run, device, host, host ? bytes : 0));
    CHECK_OK(wk_device_free((void *)device));
}
