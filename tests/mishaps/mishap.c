/* Preloaded into a program, makes one allocation fail, or raises a signal there instead.
 *
 *   MISHAP_OWN=N     at the Nth allocation that Wavekern's code makes
 *   MISHAP_OTHER=N   at the Nth of a kilobyte or more that any library makes for it
 *   MISHAP_SIGNAL=S  raises S, and lets the allocation succeed
 *
 * At the end it prints how many of each kind there were. */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's own allocator */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
/* NOLINTEND(bugprone-reserved-identifier) */

/* A program that runs many cases sets and reads these itself. */
EXPORTED atomic_long own_count, own_mishap;
static atomic_long other_count, other_mishap;
static int signal_number;

static int setting(const char *name)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void)
{
    own_count = other_count = 0;
    own_mishap = setting("MISHAP_OWN");
    other_mishap = setting("MISHAP_OTHER");
    signal_number = setting("MISHAP_SIGNAL");
}

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "allocations: %ld own, %ld other\n", (long)own_count, (long)other_count);
}

/* The commands, the libraries, and the modules in a folder named wavekern. */
static bool is_own(void *address)
{
    struct dl_find_object found;
    if (_dl_find_object(address, &found) != 0)
        return false;
    const char *path = found.dlfo_link_map->l_name, *name = strrchr(path, '/');
    if (!name)
        return strncmp(program_invocation_short_name, "wave", 4) == 0;
    return strncmp(name, "/libwavekern", 12) == 0 ||
           (name - path >= 9 && strncmp(name - 9, "/wavekern", 9) == 0);
}

/* Small blocks come from room that the heap already has, and few libraries check them. */
static bool fails(void *caller, size_t bytes)
{
    if (is_own(caller) ? ++own_count != own_mishap : bytes < 1024 || ++other_count != other_mishap)
        return false;
    if (signal_number && fputs("mishap\n", stderr) >= 0)
        return raise(signal_number) != 0;
    errno = ENOMEM;
    return true;
}

#define UNLESS_IT_FAILS(bytes, allocation)                                                         \
    (fails(__builtin_return_address(0), bytes) ? NULL : (allocation))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
EXPORTED void *malloc(size_t bytes)
{
    return UNLESS_IT_FAILS(bytes, __libc_malloc(bytes));
}

EXPORTED void *calloc(size_t count, size_t size)
{
    return UNLESS_IT_FAILS(count * size, __libc_calloc(count, size));
}

EXPORTED void *realloc(void *block, size_t bytes)
{
    return UNLESS_IT_FAILS(bytes, __libc_realloc(block, bytes));
}

EXPORTED int posix_memalign(void **block, size_t alignment, size_t bytes)
{
    void *allocated = UNLESS_IT_FAILS(bytes, __libc_memalign(alignment, bytes));
    if (allocated)
        *block = allocated;
    return allocated ? 0 : ENOMEM;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
