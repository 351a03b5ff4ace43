/* One page that needs no other file, no network and no script. */
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "results.h"
#include "wording.h"

enum { MAX_ROWS = 100 };

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1c2430;--soft:#5b6675;--rule:#dde2e9;--page:#fff;"
    "--roof:#3b6ea5;--point:#c2410c;--region:#0f766e}"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6eaf0;--soft:#9aa5b4;--rule:#333c49;"
    "--page:#14181f;--roof:#7fb0e6;--point:#fb923c;--region:#4fd1c5}}"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--page);"
    "max-width:64rem;margin:2rem auto;padding:0 1rem}"
    "h1{font-size:1.45rem;line-height:1.3;margin:.4rem 0}h2{font-size:1.1rem;margin:2rem 0 .4rem}"
    "p{margin:.25rem 0}code,figcaption,.more{color:var(--soft);overflow-wrap:anywhere}"
    ".warning{border-left:4px solid var(--point);padding-left:.7rem;margin:.6rem 0;"
    "overflow-wrap:anywhere}"
    "figure{margin:0}.scroll{overflow-x:auto}"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}"
    "th,td{padding:.2rem .6rem;text-align:right;white-space:nowrap;"
    "border-bottom:1px solid var(--rule)}th{color:var(--soft);font-weight:600}"
    "tr>:first-child{text-align:left;white-space:normal;overflow-wrap:anywhere;width:100%;"
    "min-width:7rem;padding-left:0}"
    "svg{width:100%;min-width:40rem;font-size:13px}svg text{fill:var(--soft)}"
    ".grid{stroke:var(--rule)}.roof{stroke:var(--roof);stroke-width:2;fill:none}"
    "svg text.roof-name{fill:var(--roof)}.program{color:var(--point)}.region{color:var(--region)}"
    ".function{color:var(--soft)}.function line{stroke-dasharray:3 4}"
    "g line,g path{stroke:currentColor;fill:none}g circle,svg g text{fill:currentColor}"
    "svg text{paint-order:stroke;stroke:var(--page);stroke-width:3px}";

void print_escaped(FILE *to, const char *text)
{
    for (; text && *text; text++)
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"' || *text == '\'')
            fprintf(to, "&#%d;", *text);
        else
            fputc(*text, to);
}

static void print_element(FILE *to, const char *tag, const char *attributes, const json_t *text)
{
    fprintf(to, "<%s%s>", tag, attributes);
    print_escaped(to, json_string_value(text));
    fprintf(to, "</%s>", tag);
}

static void print_table(FILE *to, const json_t *table)
{
    size_t index;
    json_t *row;
    print_element(to, "h2", "", json_object_get(table, "title"));
    fputs("\n<div class=scroll><table>\n", to);
    json_array_foreach (json_object_get(table, "rows"), index, row) {
        const size_t columns = json_array_size(row);
        fputs("<tr>", to);
        for (size_t i = 0; i < columns; i++) /* here the name comes first */
            print_element(to, index ? "td" : "th", "",
                          json_array_get(row, (i + columns - 1) % columns));
        fputs("</tr>\n", to);
    }
    fputs("</table></div>\n", to);
    if (member_number(table, "omitted") > 0)
        fprintf(to, "<p class=more>and %.0f more</p>\n", member_number(table, "omitted"));
}

static void print_quoted(FILE *to, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, to);
        return;
    }
    fputc('\'', to);
    for (; *word; word++)
        fprintf(to, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputc('\'', to);
}

/* The command's words, quoted as for a shell. */
static json_t *command_line(const json_t *report)
{
    char *text = NULL;
    size_t size, index;
    json_t *word;
    FILE *line = require_memory(open_memstream(&text, &size));
    json_array_foreach (json_object_get(report, "command"), index, word) {
        fputs(index ? " " : "", line);
        print_quoted(line, json_is_string(word) ? json_string_value(word) : "");
    }
    fclose(line);
    json_t *string = json_string(text);
    free(text);
    return string;
}

void print_html_report(FILE *to, json_t *report)
{
    json_t *command = command_line(report), *sentences = summary_sentences(report);
    json_t *tables = report_tables(report, (table_limit){MAX_ROWS, 0}), *item;
    size_t index;
    fputs("<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
          "<meta name=viewport content='width=device-width,initial-scale=1'>\n",
          to);
    print_element(to, "title", "", command);
    fprintf(to, "\n<style>%s</style>\n<body>\n", style);
    print_element(to, "code", "", command);
    json_array_foreach (sentences, index, item)
        print_element(to, index ? "p" : "h1", "", item);
    json_array_foreach (json_object_get(report, "warnings"), index, item)
        print_element(to, "p", " class=warning", item);
    fputs("\n<h2>Roofline</h2>\n", to);
    print_roofline(to, report);
    json_array_foreach (tables, index, item)
        print_table(to, item);
    fputs("</body>\n</html>\n", to);
    json_decref(command);
    json_decref(sentences);
    json_decref(tables);
}
