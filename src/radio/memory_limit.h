/* The one meaning of every `memory_limit` option. */
#ifndef WK_RADIO_MEMORY_LIMIT_H
#define WK_RADIO_MEMORY_LIMIT_H

#include <unistd.h>

#include "core/common.h"

/* Zero asks for half of what is available. A limit beyond the machine's memory would let an absurd
 * job start, only for the system to kill it. */
static inline size_t wk_memory_limit(size_t asked)
{
    if (asked == 0)
        return wk_available_memory() / 2;
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return WK_MIN(asked, installed);
}

#endif
