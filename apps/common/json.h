/* JSON reports, on Jansson. */
#ifndef WK_APPS_JSON_H
#define WK_APPS_JSON_H

#include <jansson.h>

#include <wavekern/core.h>

/* How reports are laid out. */
enum { JSON_REPORT_STYLE = JSON_INDENT(2) | JSON_REAL_PRECISION(15) };

/* From now on the command ends if Jansson runs out of memory, where it would drop a member. */
void json_watch_memory(void);

/* Null for NaN and infinity, which JSON lacks. */
json_t *json_number_or_null(double value);

/* A path or symbol, which may hold any bytes. Null for NULL. */
json_t *json_text(const char *text);

/* Writes `report` whole to `path` ("-": standard output), and releases it. */
wk_status json_write_report(json_t *report, const char *path);

#endif
