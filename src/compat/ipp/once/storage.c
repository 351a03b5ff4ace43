/* Allocation, and the copying of integer arrays. */
#include <string.h>

#include "compat/ipp/checks.h"

static void *allocate(int count, size_t size)
{
    return count > 0 ? wk_alloc(count, size) : NULL;
}

void *ippMalloc(int bytes)
{
    return allocate(bytes, 1);
}

void ippFree(void *block)
{
    wk_free(block);
}

void ippsFree(void *block)
{
    wk_free(block);
}

void *ippAlignPtr(void *pointer, int alignment)
{
    return (void *)wk_round_up((uintptr_t)pointer, WK_MAX(alignment, 1));
}

/* Copies the first element over the rest, doubling what is done each time. */
static void repeat(const void *value, size_t size, void *array, size_t n)
{
    memcpy(array, value, size);
    for (size_t done = 1; done < n; done *= 2)
        memcpy((char *)array + done * size, array, WK_MIN(done, n - done) * size);
}

#define ALLOCATOR(t)                                                                               \
    Ipp##t *ippsMalloc_##t(int len)                                                                \
    {                                                                                              \
        return allocate(len, sizeof(Ipp##t));                                                      \
    }

#define INTEGER_STORAGE(t)                                                                         \
    ALLOCATOR(t)                                                                                   \
    IppStatus ippsMove_##t(const Ipp##t *x, Ipp##t *y, int len)                                    \
    {                                                                                              \
        RETURN_CHECKED(x &&y, len, memmove(y, x, len * sizeof *y));                                \
    }                                                                                              \
    IppStatus ippsCopy_##t(const Ipp##t *x, Ipp##t *y, int len)                                    \
    {                                                                                              \
        return ippsMove_##t(x, y, len);                                                            \
    }                                                                                              \
    IppStatus ippsSet_##t(Ipp##t value, Ipp##t *y, int len)                                        \
    {                                                                                              \
        RETURN_CHECKED(y, len, repeat(&value, sizeof value, y, len));                              \
    }                                                                                              \
    IppStatus ippsZero_##t(Ipp##t *y, int len)                                                     \
    {                                                                                              \
        RETURN_CHECKED(y, len, memset(y, 0, len * sizeof *y));                                     \
    }

ALLOCATOR(8s)
ALLOCATOR(8sc)
ALLOCATOR(16u)
ALLOCATOR(32u)
ALLOCATOR(32f)
ALLOCATOR(32fc)
ALLOCATOR(64f)
ALLOCATOR(64fc)
INTEGER_STORAGE(8u)
INTEGER_STORAGE(16s)
INTEGER_STORAGE(16sc)
INTEGER_STORAGE(32s)
INTEGER_STORAGE(32sc)
INTEGER_STORAGE(64s)
INTEGER_STORAGE(64sc)
