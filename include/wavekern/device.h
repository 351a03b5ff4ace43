/* Device memory, for programs that have no CUDA runtime of their own. Memory from cudaMalloc, CuPy
 * or PyTorch serves just as well. Each call works on the GPU and the stream that `run` leads to. */
#ifndef WAVEKERN_DEVICE_H
#define WAVEKERN_DEVICE_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The block is zeroed. Freeing waits for all work on the card, and accepts NULL. */
WK_API wk_status wk_device_alloc(const wk_run *run, size_t bytes, void **block);
WK_API wk_status wk_device_free(void *block);

/* An upload is queued on the stream, and `host` may change at once. A download waits. */
WK_API wk_status wk_device_upload(const wk_run *run, const void *host, void *device, size_t bytes);
WK_API wk_status wk_device_download(const wk_run *run, const void *device, void *host,
                                    size_t bytes);

/* Waits until the stream's work so far is done. */
WK_API wk_status wk_device_wait(const wk_run *run);

#ifdef __cplusplus
}
#endif
#endif
