/* One card with one context. CUDA_VISIBLE_DEVICES="" hides it, as it hides a real one.
 * A list of several adds a second card, which is always busy. */
#include <stdlib.h>
#include <string.h>

#include "gpu/shim/shim.h"

static char the_context;
static _Thread_local int pushed;
static _Atomic int references;

CUresult cuInit(unsigned Flags)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    return visible && !*visible ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

/* WAVEKERN_SHIM_VERSION makes it an older driver. */
CUresult cuDriverGetVersion(int *driverVersion)
{
    const char *version = getenv("WAVEKERN_SHIM_VERSION");
    *driverVersion = version ? (int)strtol(version, NULL, 10) : CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **pStr)
{
    *pStr = error == CUDA_ERROR_NO_DEVICE ? "no CUDA-capable device is detected"
                                          : "refused by the shim";
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    *count = visible && strchr(visible, ',') ? 2 : 1;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx)
{
    *pctx = (CUcontext)&the_context;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev)
{
    enum { MOST_REFERENCES = 64 }; /* a real count overflows too, only later */
    if (dev != 0)
        return CUDA_ERROR_DEVICE_UNAVAILABLE;
    return ++references > MOST_REFERENCES ? CUDA_ERROR_UNKNOWN : cuStreamGetCtx(NULL, pctx);
}

CUresult cuCtxGetCurrent(CUcontext *pctx)
{
    *pctx = pushed ? (CUcontext)&the_context : NULL;
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext ctx)
{
    pushed++;
    return ctx == (CUcontext)&the_context ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuCtxPopCurrent(CUcontext *pctx)
{
    if (pushed-- == 0)
        abort();
    return CUDA_SUCCESS;
}

bool shim_has_context(void)
{
    return pushed > 0;
}

CUresult cuCtxSynchronize(void)
{
    NEEDS_CONTEXT;
    shim_drain();
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev)
{
    if (--references == 0) /* the context would go, with all that is kept in it */
        abort();
    return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext ctx, unsigned long long *ctxId)
{
    *ctxId = 1;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    *device = 0;
    return pushed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}
