/* Small tools that every module's source uses. */
#ifndef WK_CORE_COMMON_H
#define WK_CORE_COMMON_H

#include <wavekern/core.h>

#define WK_INLINE static inline __attribute__((always_inline))

/* Mathematics that host and device both compile. */
#ifdef __CUDACC__
#define WK_SHARED static inline __host__ __device__
#else
#define WK_SHARED static inline
#endif

#define WK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WK_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WK_LENGTH(array) (sizeof(array) / sizeof *(array))

WK_SHARED size_t wk_divide_up(size_t count, size_t step)
{
    return count / step + (count % step != 0);
}

WK_SHARED size_t wk_round_up(size_t count, size_t step)
{
    return wk_divide_up(count, step) * step;
}

#endif
