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

/* The answer, then the peak, then what the FLOPs and bytes were made of. A list of strings. */
json_t *summary_sentences(const json_t *report);

/* A list of {"title", "rows", "omitted"}. Rows are lists of strings, the headings first, and the
 * last column holds names. Each table has at most `limit` rows after its headings. */
json_t *report_tables(const json_t *report, size_t limit);

/* A string of the command's words, quoted as for a shell. */
json_t *command_line(const json_t *report);

void print_text_report(FILE *to, const json_t *report, size_t rows);
void print_html_report(FILE *to, json_t *report);

/* An SVG element and its caption, or a paragraph that says why there is none. */
void print_roofline(FILE *to, const json_t *report);

/* Text as the content of an element or a quoted attribute. */
void print_escaped(FILE *to, const char *text);

#endif
