#include "exec.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#include "flops/launch.h"
#include "mappings.h"
#include "runtime.h"

enum { PROC_NAME = 32 };

/* Whether `path` is this process's entry of that name in /proc. */
static bool is_own_entry(const char *path, const char *name)
{
    if (strncmp(path, "/proc/", 6) != 0)
        return false;
    char number[PROC_NAME];
    append_number(number, (unsigned long)KERNEL(SYS_getpid, 0));
    const char *folders[] = {"self", "thread-self", number};
    path += 6;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t size = strlen(folders[i]);
        if (strncmp(path, folders[i], size) == 0 && path[size] == '/')
            return strcmp(path + size + 1, name) == 0;
    }
    return false;
}

static long read_own_link(void *buffer, int capacity)
{
    size_t size = strlen(program_path());
    if (capacity <= 0)
        return -EINVAL;
    size = size < (size_t)capacity ? size : (size_t)capacity;
    return copy_checked(buffer, program_path(), size) ? (long)size : -EFAULT;
}

long call_with_path(long number, long arguments[6], int path_index)
{
    char path[PROC_NAME];
    const long *rest = &arguments[path_index + 1];
    bool opens = number == SYS_open || number == SYS_openat;
    if (!copy_string(path, (uint64_t)arguments[path_index], sizeof path))
        return guarded_call(number, arguments);
    if (is_own_entry(path, "exe")) {
        if (!opens)
            return read_own_link((void *)rest[0], (int)rest[1]);
        arguments[path_index] = (long)program_path();
    } else if (opens && (rest[0] & O_ACCMODE) != O_RDONLY && is_own_entry(path, "mem")) {
        lock();
        distrust_all_mappings();
        unlock();
    }
    return guarded_call(number, arguments);
}

/* Spells the file of an execveat as a path, as the kernel does. `path` is PROC_NAME bytes into its
 * buffer, which leaves room for the prefix. */
static char *relative_to(int directory, char *path)
{
    if (directory == AT_FDCWD || path[0] == '/')
        return path;
    char prefix[PROC_NAME];
    char *end = append_number(stpcpy(prefix, "/dev/fd/"), (unsigned)directory);
    size_t size = (size_t)(stpcpy(end, path[0] ? "/" : "") - prefix);
    return memcpy(path - size, prefix, size);
}

static long exec_natively(long number, const long arguments[6], const exec_launch *launch)
{
    const char *reason = launch->obstacle ? launch->obstacle : "the translator cannot load it";
    char *problem = report_problem(launch->name, "was not counted", reason);
    long result = guarded_call(number, arguments);
    retract_problem(problem);
    return result;
}

long emulate_exec(guest_thread *self, long number, const long arguments[6])
{
    char buffer[PROC_NAME + PATH_MAX];
    const long *rest = number == SYS_execveat ? arguments + 1 : arguments;
    if (!copy_string(buffer + PROC_NAME, (uint64_t)rest[0], PATH_MAX))
        return -EFAULT;
    const char *name =
        relative_to(number == SYS_execveat ? (int)arguments[0] : AT_FDCWD, buffer + PROC_NAME);
    exec_launch launch = {
        .path = is_own_entry(name, "exe") ? program_path() : name,
        .name = name,
        .arguments = (const char *const *)rest[1],
        .environment = (const char *const *)rest[2],
    };
    if (!self->workspace)
        self->workspace = reserve(LAUNCH_WORKSPACE, PROT_READ | PROT_WRITE);
    long result = launch_prepare(&launch, shared_ledger, self->workspace);
    if (result == -ENOTSUP || result == -ENOEXEC) /* the kernel may know more formats */
        return exec_natively(number, arguments, &launch);
    if (result == 0) {
        result = guarded_call(SYS_execve,
                              (const long[6]){(long)shared_ledger->translator,
                                              (long)launch.arguments, (long)launch.environment});
        launch_cancel(&launch);
    }
    return result;
}
