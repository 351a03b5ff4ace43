#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/common.h"

/* Scans each line of a file until one matches the format, which has a single conversion. */
static bool scan_file(const char *path, const char *format, void *result)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[PATH_MAX];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = sscanf(line, format, result) == 1;
    fclose(file);
    return found;
}

/* Containers and batch systems limit this process's control group, or one above it. */
static size_t control_group_limit(void)
{
    char group[PATH_MAX] = "", path[PATH_MAX + 32];
    size_t least = SIZE_MAX, limit;
    scan_file("/proc/self/cgroup", "0::%[^\n]", group);
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        if (scan_file(path, "%zu", &limit))
            least = WK_MIN(least, limit);
    }
    return least;
}

size_t wk_available_memory(void)
{
    size_t page = sysconf(_SC_PAGESIZE), kilobytes = sysconf(_SC_PHYS_PAGES) * page / 1024;
    size_t resident_pages = 0, limit = control_group_limit();
    scan_file("/proc/meminfo", "MemAvailable: %zu", &kilobytes);
    scan_file("/proc/self/statm", "%*u %zu", &resident_pages);
    return WK_MIN(kilobytes * 1024, limit - WK_MIN(limit, resident_pages * page));
}
