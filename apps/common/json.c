#include "common/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <wavekern/output.h>

#include "common/cli.h"

static void *allocate(size_t bytes)
{
    return require_memory(malloc(bytes));
}

void json_watch_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (!ascii)
        return string;
    for (char *c = ascii; *c; c++) /* JSON cannot hold what is not UTF-8 */
        if (*c & 0x80)
            *c = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

wk_status json_write_report(json_t *report, const char *path)
{
    char *text = json_dumps(report, JSON_REPORT_STYLE);
    json_decref(report);
    if (!text)
        return wk_fail(WK_ERROR_DATA, "the report cannot be written as JSON");
    wk_output *output;
    wk_status status = wk_output_open(path, &output);
    if (status == WK_OK) {
        fprintf(wk_output_stream(output), "%s\n", text);
        status = wk_output_commit(output);
    }
    free(text);
    return status;
}
