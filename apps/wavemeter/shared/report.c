#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/json.h"
#include "grow.h"

void report_print_json(FILE *to, json_t *report)
{
    json_dumpf(report, to, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', to);
}

wk_output *report_open(const char *path)
{
    wk_output *output = NULL;
    const wk_status status = path ? wk_output_open(path, &output) : WK_OK;
    if (status != WK_OK)
        exit(cli_finish(status));
    return output;
}

bool report_write(wk_output *output, FILE *otherwise, report_printer *print, json_t *report)
{
    FILE *to = output ? wk_output_stream(output) : otherwise;
    if (to)
        print(to, report);
    return !output || cli_finish(wk_output_commit(output)) == CLI_DONE;
}

const char *member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

double member_number(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

typedef struct {
    double value;
    size_t position;
    json_t *item;
} ranked;

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->value != b->value ? ORDER(b->value, a->value) : ORDER(a->position, b->position);
}

void sort_by_member(json_t *array, const char *key)
{
    const size_t count = json_array_size(array);
    ranked *order = new_array(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_incref(json_array_get(array, i));
        order[i] = (ranked){member_number(item, key), i, item};
    }
    sort_array(order, count, sizeof *order, compare_ranked);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, order[i].item);
    free(order);
}

json_t *json_from_new_text(char *text)
{
    json_t *string = json_text(text);
    free(text);
    return string;
}

name_text short_name(const char *name)
{
    enum { LONG_NAME = 60 };
    const bool is_long = strlen(name) > LONG_NAME && !strstr(name, "operator");
    name_text brief = {""};
    size_t length = 0, depth = 0;
    for (const char *c = name; *c && length + 1 < sizeof brief.text; c++) {
        depth -= is_long && depth > 0 && (*c == '>' || *c == ')');
        if (depth == 0)
            brief.text[length++] = *c;
        depth += is_long && (*c == '<' || *c == '(');
    }
    return brief;
}

const char *list_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

const char *plural(double count)
{
    return count == 1 ? "" : "s";
}
