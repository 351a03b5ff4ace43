#include "grow.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *require_memory(void *memory)
{
    if (!memory) {
        fputs("wavemeter: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *grow_array(void *items, size_t needed, size_t *capacity, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    *capacity = 2 * needed;
    return require_memory(reallocarray(items, *capacity, item_size));
}

void sort_array(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}

void *new_array(size_t count, size_t item_size)
{
    return require_memory(calloc(count ? count : 1, item_size));
}

char *new_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require_memory(length < 0 ? NULL : text);
}
