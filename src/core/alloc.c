#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <wavekern/core.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *wk_alloc(size_t count, size_t element_size)
{
    size_t bytes;
    void *block = NULL;
    bool overflow = __builtin_mul_overflow(count, element_size, &bytes) || bytes > PTRDIFF_MAX;
    bool huge = bytes >= 2 * HUGE_PAGE;
    if (overflow || posix_memalign(&block, huge ? HUGE_PAGE : CACHE_LINE, bytes ? bytes : 1)) {
        wk_fail(WK_ERROR_MEMORY, "out of memory: %.4g MB more are needed",
                ceil((double)count * (double)element_size / 1e6));
        return NULL;
    }
    if (huge)
        madvise(block, bytes, MADV_HUGEPAGE); /* only advice: a refusal costs speed alone */
    return block;
}

void *wk_alloc_zeroed(size_t count, size_t element_size)
{
    void *block = wk_alloc(count, element_size);
    return block ? memset(block, 0, count * element_size) : NULL;
}

void wk_free(void *block)
{
    free(block);
}
