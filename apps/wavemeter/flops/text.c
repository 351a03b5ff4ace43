#include <math.h>

#include "results.h"
#include "wording.h"

enum { MAX_COLUMNS = 16 };

/* Names come from the user's files, and must not steer the terminal. */
static void print_line(FILE *to, const json_t *string)
{
    for (const char *c = json_string_value(string); c && *c; c++)
        fputc((unsigned char)*c < ' ' || *c == 0x7f ? '?' : *c, to);
    fputc('\n', to);
}

static void print_table(FILE *to, const json_t *table)
{
    const json_t *rows = json_object_get(table, "rows");
    int widths[MAX_COLUMNS] = {0};
    size_t index, column;
    json_t *row, *cell;
    json_array_foreach (rows, index, row)
        json_array_foreach (row, column, cell)
            widths[column] = (int)fmax(widths[column], (double)json_string_length(cell));
    fputc('\n', to);
    json_array_foreach (rows, index, row) {
        const size_t name = json_array_size(row) - 1;
        for (column = 0; column < name; column++)
            fprintf(to, "  %*s", widths[column], json_string_value(json_array_get(row, column)));
        fputs("  ", to);
        print_line(to, json_array_get(row, name));
    }
    if (member_number(table, "omitted") > 0)
        fprintf(to, "  and %.0f more\n", member_number(table, "omitted"));
}

void print_text_report(FILE *to, const json_t *report, size_t rows)
{
    json_t *sentences = summary_sentences(report), *tables = report_tables(report, rows), *item;
    size_t index;
    if (!isnan(member_number(report, "rank")))
        fprintf(to, "Rank %.0f: ", member_number(report, "rank"));
    json_array_foreach (sentences, index, item)
        if (rows || index == 0)
            print_line(to, item);
    json_array_foreach (json_object_get(report, "warnings"), index, item) {
        fputs("Warning: ", to);
        print_line(to, item);
    }
    json_array_foreach (tables, index, item)
        if (rows)
            print_table(to, item);
    json_decref(sentences);
    json_decref(tables);
}
