/* A stand-in for libcuda.so.1 that runs the real host code and kernel source on the CPU. */
#ifndef WK_TESTS_SHIM_H
#define WK_TESTS_SHIM_H

#include "gpu/shim/cuda_as_c.h"
#include "gpu/shim/queue.h"

#define NEEDS_CONTEXT                                                                              \
    if (!shim_has_context())                                                                       \
    return CUDA_ERROR_INVALID_CONTEXT

/* Runs all that is queued. */
void shim_drain(void);

/* Under AddressSanitizer, device memory can be touched only while queued work runs. */
void shim_expose_device_memory(bool exposed);

#endif
