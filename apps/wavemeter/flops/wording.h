/* The sentences and tables that the text and the HTML report have in common. */
#ifndef WAVEMETER_FLOPS_WORDING_H
#define WAVEMETER_FLOPS_WORDING_H

#include <jansson.h>
#include <stdio.h>

typedef struct {
    char text[32];
} figure;

/* Three digits and a prefix: "16.1 G" before `unit`. A dash for NaN. */
figure with_prefix(double value, const char *unit);

/* Three digits and no exponent. */
figure rounded(double value);

/* To one decimal. A dash where that is no number. */
figure percent(double part, double whole);

/* The answer, then the peak, then what the FLOPs and bytes were made of. A list of strings. */
json_t *summary_sentences(const json_t *report);

/* How many rows a table may have after its headings, and the share of the FLOPs that one needs. */
typedef struct {
    size_t rows;
    double least_share;
} table_limit;

/* A list of {"title", "rows", "omitted"}. Rows are as in shared/table.h, with the headings first
 * and names in the last column. */
json_t *report_tables(const json_t *report, table_limit limit);

void print_text_report(FILE *to, const json_t *report, table_limit limit);
void print_html_report(FILE *to, json_t *report);

/* An SVG element and its caption, or a paragraph that says why there is none. */
void print_roofline(FILE *to, const json_t *report);

/* Text as the content of an element or a quoted attribute. */
void print_escaped(FILE *to, const char *text);

#endif
