/* A stand-in for libcuda.so.1 that runs the real host code and kernel source on the CPU. */
#ifndef WK_TESTS_SHIM_H
#define WK_TESTS_SHIM_H

#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

#include <wavekern/core.h>

#include "gpu/shim/cuda_as_c.h"

/* Queues `work` on a stream, with a copy of its argument. Nothing runs until something waits for
 * it, so host code that forgets to wait gets stale data every time. */
WK_API void shim_enqueue(CUstream stream, void work(const void *), const void *argument,
                         size_t bytes);

/* Runs all that is queued. */
void shim_drain(void);

/* Under AddressSanitizer, device memory can be touched only while queued work runs. */
void shim_expose_device_memory(bool exposed);

#endif
