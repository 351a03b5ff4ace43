/* Heap arrays for the meter. A command that has no memory left cannot go on, so these end it. */
#ifndef WAVEMETER_GROW_H
#define WAVEMETER_GROW_H

#include <stddef.h>

/* A growing array. Start it zeroed and free `items`. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends a value, and may move the items. */
#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        (list).items =                                                                             \
            grow_array((list).items, (list).count + 1, &(list).capacity, sizeof *(list).items);    \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

#define LIST_SORT(list, compare)                                                                   \
    sort_array((list).items, (list).count, sizeof *(list).items, compare)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

void *grow_array(void *items, size_t needed, size_t *capacity, size_t item_size);
void sort_array(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

/* Returns `memory` unless that is NULL. */
void *require_memory(void *memory) __attribute__((returns_nonnull));

/* Zeroed memory; never NULL. */
void *new_array(size_t count, size_t item_size);

/* Formatted text on the heap; never NULL. */
char *new_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
