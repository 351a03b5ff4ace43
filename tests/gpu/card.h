/* Device arrays for tests. */
#ifndef WK_TESTS_GPU_CARD_H
#define WK_TESTS_GPU_CARD_H

#include "harness/harness.h"

/* Options for the GPU, on a stream other than the default. Skips the test where there is no GPU,
 * and lifts any limit on its memory. */
wk_run card_run(void);

/* Makes later calls work within this many bytes of the card. */
void card_limit_memory(size_t bytes);

/* A copy in device memory. */
void *card_copy(const void *host, size_t bytes);

/* Copies it back, unless `host` is NULL, and frees it. */
void card_release(void *host, const void *device, size_t bytes);

#endif
