/* Copies that go to memory without passing through the caches. */
#ifndef WK_VECTOR_STREAM_H
#define WK_VECTOR_STREAM_H

#include "core/dispatch.h"

typedef struct {
    void (*copy)(const void *from, void *to, size_t bytes);
    void (*finish)(void); /* makes this thread's copies visible to the others */
} stream_kernels;

WK_DECLARE_TABLES(stream_kernels, wk_stream_kernels_f32);

#endif
