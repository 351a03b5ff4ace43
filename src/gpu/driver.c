#include "gpu/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#define QUOTE(name) #name

wk_cuda_driver wk_driver;
static char why_unusable[512];

static const char *describe(CUresult result)
{
    const char *text = NULL;
    wk_driver.cuGetErrorString(result, &text);
    return text ? text : "unknown error";
}

static void *find(void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function)
        snprintf(why_unusable, sizeof why_unusable,
                 "the NVIDIA driver lacks %s; install one for CUDA %d", name, CUDA_VERSION / 1000);
    return function;
}

static void load(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    if (!library) {
        snprintf(why_unusable, sizeof why_unusable, "the NVIDIA driver is not installed (%s)",
                 dlerror());
        return;
    }
#define FIND(name) wk_driver.name = find(library, QUOTE(name));
    DRIVER_FUNCTIONS(FIND)
    CUresult result = why_unusable[0] ? CUDA_SUCCESS : wk_driver.cuInit(0);
    if (result != CUDA_SUCCESS)
        snprintf(why_unusable, sizeof why_unusable, "%s", describe(result));
}

wk_status wk_driver_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return why_unusable[0] ? wk_fail(WK_ERROR_DEVICE, "no GPU can be used: %s", why_unusable)
                           : WK_OK;
}

wk_status wk_driver_status(CUresult result, const char *call)
{
    if (result == CUDA_SUCCESS)
        return WK_OK;
    return wk_fail(result == CUDA_ERROR_OUT_OF_MEMORY ? WK_ERROR_MEMORY : WK_ERROR_DEVICE,
                   "the GPU failed in %s: %s", call, describe(result));
}
