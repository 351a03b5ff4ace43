/* The arguments of the prefix-sum kernels. A block takes one chunk. */
#ifndef WK_GPU_SCAN_H
#define WK_GPU_SCAN_H

#include <wavekern/core.h>

enum { SCAN_THREADS = 256, SCAN_RUN = 16, SCAN_CHUNK = SCAN_THREADS * SCAN_RUN };

typedef struct {
    uint32_t *counts;
    size_t length;
    uint32_t *chunk_totals;
} scan_arguments;

#endif
