#include "runtime.h"

#include <linux/futex.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#include "accounts.h"
#include "switch.h"

enum { HUGE_PAGE = 2 << 20 };

void *reserve(size_t size, int protection)
{
    long address = KERNEL(SYS_mmap, 0, (long)size, protection,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (kernel_failed(address)) {
        give_up(protection & PROT_EXEC ? "the system grants no memory for translated code"
                                       : "there is no address space left (see ulimit -v)");
    }
    /* Large programs gain from huge pages; small ones never reach them and start faster for it. */
    if (size > (size_t)16 * HUGE_PAGE)
        KERNEL(SYS_madvise, address + HUGE_PAGE / 4, (long)size - HUGE_PAGE / 4, MADV_HUGEPAGE);
    return (void *)address;
}

enum { UNLOCKED, LOCKED, CONTENDED };
static atomic_int lock_state;

void lock(void)
{
    int expected = UNLOCKED;
    if (atomic_compare_exchange_strong(&lock_state, &expected, LOCKED))
        return;
    while (atomic_exchange(&lock_state, CONTENDED) != UNLOCKED)
        KERNEL(SYS_futex, (long)&lock_state, FUTEX_WAIT_PRIVATE, CONTENDED);
}

void unlock(void)
{
    if (atomic_exchange(&lock_state, UNLOCKED) == CONTENDED)
        KERNEL(SYS_futex, (long)&lock_state, FUTEX_WAKE_PRIVATE, 1);
}

void give_up(const char *reason)
{
    if (!report_problem(program_path(), "was stopped", reason)) {
        char line[LEDGER_PROBLEM_TEXT];
        char *end = stpcpy(stpcpy(stpcpy(line, "wavemeter flops: "), reason), "\n");
        KERNEL(SYS_write, 2, (long)line, end - line);
    }
    for (;;)
        KERNEL(SYS_kill, KERNEL(SYS_getpid, 0), SIGKILL);
}

bool copy_string(char *to, uint64_t from, size_t capacity)
{
    /* Page by page, since the string may end just before an inaccessible one. */
    for (size_t done = 0; done < capacity;) {
        size_t size = page_up(from + done + 1) - (from + done);
        size = size < capacity - done ? size : capacity - done;
        if (!copy_checked(to + done, (const char *)from + done, size))
            return false;
        if (memchr(to + done, '\0', size))
            return true;
        done += size;
    }
    to[capacity - 1] = '\0';
    return true;
}
