/* Reports. An instrument builds its report as JSON, and words the text from that. */
#ifndef WAVEMETER_REPORT_H
#define WAVEMETER_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include <wavekern/output.h>

typedef void report_printer(FILE *to, json_t *report);

/* A report printer that writes the JSON itself. */
void report_print_json(FILE *to, json_t *report);

/* Opens `path` before the work starts, so that a bad path costs no run. A NULL path gives NULL.
 * Exits with a message on failure. Call check_destinations first. */
wk_output *report_open(const char *path);

/* Prints to `output` and puts it in place, or prints to `otherwise` if `output` is NULL. Both may
 * be NULL. Returns false after a message. */
bool report_write(wk_output *output, FILE *otherwise, report_printer *print, json_t *report);

/* Members of an object. A missing or null one gives NULL or NaN. */
const char *member_text(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);

/* Runs over the array that is the member `key`. Declares `item`, and its index `item_index`. */
#define FOR_EACH_IN(item, object, key)                                                             \
    for (size_t item##_index = 0; item##_index < json_array_size(json_object_get(object, key));    \
         item##_index++)                                                                           \
        for (json_t *item = json_array_get(json_object_get(object, key), item##_index); item;      \
             item = NULL)

/* Sorts an array of objects by a number in each, largest first. */
void sort_by_member(json_t *array, const char *key);

/* A JSON string from text on the heap, which is freed. */
json_t *json_from_new_text(char *text);

/* A name for a sentence: a long C++ name loses its template and function arguments. */
typedef struct {
    char text[256];
} name_text;
name_text short_name(const char *name);

/* What goes before item `index` of `count` in a sentence: "", ", " or " and ". */
const char *list_separator(size_t index, size_t count);

/* "" for one, else "s". */
const char *plural(double count);

#endif
