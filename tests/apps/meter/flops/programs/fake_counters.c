/* Preloaded into wavemeter, this stands in for the kernel's hardware counters. Each event that is
 * opened reads as the next "value,enabled,running" in FAKE_READINGS, or fails with "-errno". */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static long open_fake(const struct perf_event_attr *attributes, long pid)
{
    static char *next;
    long reading[3];
    int ends[2];
    fprintf(stderr, "event %#llx %s\n", attributes->config,
            pid && attributes->inherit && attributes->enable_on_exec ? "child" : "self");
    next = next ? next : getenv("FAKE_READINGS");
    if (!next)
        abort();
    for (int i = 0; i < 3; i++) {
        reading[i] = strtol(next, &next, 10);
        next += *next == ',';
    }
    if (reading[0] < 0) {
        errno = (int)-reading[0];
        return -1;
    }
    if (pipe2(ends, O_CLOEXEC) != 0 || write(ends[1], reading, sizeof reading) < 0)
        return -1;
    close(ends[1]);
    return ends[0];
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved */
long syscall(long number, ...)
{
    long a[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++)
        a[i] = va_arg(list, long);
    va_end(list);
    if (number == SYS_perf_event_open)
        return open_fake((const struct perf_event_attr *)a[0], (int)a[1]);
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return real(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
