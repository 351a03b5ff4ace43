/* Device memory is heap memory that starts as NaN, on a card of 1 GB. */
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>

#include "gpu/shim/shim.h"

static const size_t CARD_BYTES = 1000000000;

static struct block {
    struct block *next;
    char *start;
    size_t bytes;
} * blocks;
static size_t bytes_in_use;
static bool blocks_exposed;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void shim_expose_device_memory(bool exposed)
{
    pthread_mutex_lock(&lock);
    blocks_exposed = exposed;
    for (const struct block *b = blocks; b && exposed; b = b->next)
        ASAN_UNPOISON_MEMORY_REGION(b->start, b->bytes);
    for (const struct block *b = blocks; b && !exposed; b = b->next)
        ASAN_POISON_MEMORY_REGION(b->start, b->bytes);
    pthread_mutex_unlock(&lock);
}

static bool on_card(CUdeviceptr address, size_t bytes)
{
    bool found = false;
    pthread_mutex_lock(&lock);
    for (const struct block *b = blocks; b; b = b->next)
        found |=
            address >= (uintptr_t)b->start && address + bytes <= (uintptr_t)b->start + b->bytes;
    pthread_mutex_unlock(&lock);
    return found;
}

CUresult cuMemGetInfo(size_t *free, size_t *total)
{
    NEEDS_CONTEXT;
    pthread_mutex_lock(&lock);
    *free = CARD_BYTES - bytes_in_use;
    *total = CARD_BYTES;
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr *dptr, size_t bytesize, CUmemoryPool pool,
                                 CUstream hStream)
{
    NEEDS_CONTEXT;
    size_t unused = 0, total;
    cuMemGetInfo(&unused, &total);
    if (bytesize > unused)
        shim_drain(); /* a real pool, too, reuses what is about to be freed */
    cuMemGetInfo(&unused, &total);
    void *start;
    struct block *added = malloc(sizeof *added);
    if (bytesize > unused || !added || posix_memalign(&start, 256, bytesize) != 0) {
        free(added);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *dptr = (uintptr_t)memset(start, 0xFF, bytesize);
    pthread_mutex_lock(&lock);
    if (!blocks_exposed)
        ASAN_POISON_MEMORY_REGION(start, bytesize);
    *added = (struct block){blocks, start, bytesize};
    blocks = added;
    bytes_in_use += bytesize;
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

static void free_block(const void *address)
{
    pthread_mutex_lock(&lock);
    struct block **link = &blocks;
    while ((uintptr_t)(*link)->start != *(const CUdeviceptr *)address)
        link = &(*link)->next;
    struct block *freed = *link;
    *link = freed->next;
    bytes_in_use -= freed->bytes;
    pthread_mutex_unlock(&lock);
    ASAN_UNPOISON_MEMORY_REGION(freed->start, freed->bytes);
    free(memset(freed->start, 0xFF, freed->bytes));
    free(freed);
}

CUresult cuMemFreeAsync(CUdeviceptr dptr, CUstream hStream)
{
    NEEDS_CONTEXT;
    shim_enqueue(hStream, free_block, &dptr, sizeof dptr);
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize)
{
    return cuMemAllocFromPoolAsync(dptr, bytesize, NULL, NULL);
}

CUresult cuMemFree(CUdeviceptr dptr)
{
    free_block(&dptr); /* at once, since no wait is promised */
    return CUDA_SUCCESS;
}

CUresult cuMemHostAlloc(void **pp, size_t bytesize, unsigned Flags)
{
    NEEDS_CONTEXT;
    *pp = malloc(bytesize);
    return *pp ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuPointerGetAttributes(unsigned numAttributes, CUpointer_attribute *attributes,
                                void **data, CUdeviceptr ptr)
{
    for (unsigned i = 0; i < numAttributes; i++)
        *(unsigned *)data[i] = attributes[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE && on_card(ptr, 1)
                                   ? CU_MEMORYTYPE_DEVICE
                                   : 0;
    return CUDA_SUCCESS;
}

/* The pool keeps nothing back. */

CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *poolProps)
{
    *pool = (CUmemoryPool)&blocks;
    return CUDA_SUCCESS;
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attr, void *value)
{
    return CUDA_SUCCESS;
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attr, void *value)
{
    *(cuuint64_t *)value = 0;
    return CUDA_SUCCESS;
}

typedef struct {
    void *to;
    const void *from; /* NULL: fill with `byte` */
    size_t bytes;
    unsigned char byte;
} transfer;

static void run_transfer(const void *argument)
{
    const transfer *t = argument;
    t->from ? memcpy(t->to, t->from, t->bytes) : memset(t->to, t->byte, t->bytes);
}

static CUresult enqueue_transfer(CUstream stream, CUdeviceptr device_side, transfer t)
{
    NEEDS_CONTEXT;
    if (!on_card(device_side, t.bytes))
        return CUDA_ERROR_INVALID_VALUE;
    shim_enqueue(stream, run_transfer, &t, sizeof t);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream)
{
    return enqueue_transfer(hStream, dstDevice,
                            (transfer){(void *)dstDevice, srcHost, ByteCount, 0});
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount, CUstream hStream)
{
    return enqueue_transfer(hStream, srcDevice,
                            (transfer){dstHost, (void *)srcDevice, ByteCount, 0});
}

CUresult cuMemsetD8Async(CUdeviceptr dstDevice, unsigned char uc, size_t N, CUstream hStream)
{
    return enqueue_transfer(hStream, dstDevice, (transfer){(void *)dstDevice, NULL, N, uc});
}
