#include "wording.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "results.h"
#include "shared/grow.h"

figure rounded(double value)
{
    figure shown = {"-"};
    const int decimals = value == 0 ? 0 : (int)fmin(2 - floor(log10(fabs(value) * 1.0005)), 12);
    if (isfinite(value))
        snprintf(shown.text, sizeof shown.text, "%.*f", decimals > 0 ? decimals : 0, value);
    return shown;
}

figure with_prefix(double value, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    figure shown = {"-"};
    size_t power = 0;
    for (; value >= 999.5 && power + 1 < COUNT_OF(prefixes); power++)
        value /= 1000;
    if (power == 0 && value == floor(value))
        snprintf(shown.text, sizeof shown.text, "%.0f%s%s", value, *unit ? " " : "", unit);
    else if (isfinite(value))
        snprintf(shown.text, sizeof shown.text, "%.15s%s%s%s", rounded(value).text,
                 *unit || power ? " " : "", prefixes[power], unit);
    return shown;
}

static figure percent(double part, double whole)
{
    figure shown = {"-"};
    if (isfinite(part / whole))
        snprintf(shown.text, sizeof shown.text, "%.1f%%", 100 * part / whole);
    return shown;
}

static json_t *answer(const json_t *report)
{
    const bool bounded =
        json_is_true(json_object_get(json_object_get(report, "rate"), "lower_bound"));
    const bool complete = json_is_true(json_object_get(report, "complete"));
    const double native = member_number(report, "native_seconds");
    const double total = number_at(report, "flops", "total");
    const figure seconds = rounded(isnan(native) ? member_number(report, "seconds") : native);
    if (isnan(total))
        return json_sprintf("The FLOPs of these %s s are not known.", seconds.text);
    if (total == 0)
        return json_sprintf("No FLOPs were counted by %s in %s s.", text_at(report, "method"),
                            seconds.text);
    return json_sprintf("%s%s in %s s%s: %s%s, counted by %s.", complete ? "" : "At least ",
                        with_prefix(total, "FLOP").text, seconds.text,
                        isnan(native) ? "" : " of a native run", bounded ? "at least " : "",
                        with_prefix(1e9 * number_at(report, "rate", "gflops"), "FLOP/s").text,
                        text_at(report, "method"));
}

static json_t *peak_sentence(const json_t *report)
{
    const double peak = number_at(report, "rate", "peak_gflops");
    const double cores = member_number(report, "cores");
    if (isnan(peak))
        return NULL;
    return json_sprintf("That is %s of the peak measured for %.0f core%s, %s GFLOP/s (%s).",
                        percent(number_at(report, "rate", "gflops"), peak).text, cores,
                        plural(cores), rounded(peak).text,
                        text_at(json_object_get(report, "machine"), "vectors"));
}

static json_t *makeup_sentence(const json_t *report)
{
    const double total = number_at(report, "flops", "total");
    const double fused = number_at(report, "flops", "fused");
    if (!(total > 0) || isnan(fused))
        return NULL;
    return json_sprintf("Of the FLOPs, %s were fused and %s fell in masked lanes.",
                        percent(fused, total).text,
                        percent(number_at(report, "flops", "masked"), total).text);
}

static json_t *traffic_sentence(const json_t *report)
{
    if (!(bytes_moved(report) > 0))
        return NULL;
    return json_sprintf("It ran %s instructions, loaded %s and stored %s: %s FLOPs a byte.",
                        with_prefix(member_number(report, "instructions"), "").text,
                        with_prefix(number_at(report, "bytes", "loaded"), "B").text,
                        with_prefix(number_at(report, "bytes", "stored"), "B").text,
                        rounded(number_at(report, "flops", "total") / bytes_moved(report)).text);
}

static json_t *slowdown_sentence(const json_t *report)
{
    const double native = member_number(report, "native_seconds");
    if (strcmp(text_at(report, "method"), "counters") == 0 ||
        !(number_at(report, "flops", "total") > 0))
        return NULL;
    if (isnan(native))
        return json_string("The time includes the meter's own. --native-time runs the program "
                           "again for the true rate.");
    return json_sprintf("The counted run took %.2f times as long.",
                        member_number(report, "seconds") / native);
}

json_t *summary_sentences(const json_t *report)
{
    json_t *const candidates[] = {answer(report), peak_sentence(report), makeup_sentence(report),
                                  traffic_sentence(report), slowdown_sentence(report)};
    json_t *sentences = json_array();
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i])
            json_array_append_new(sentences, candidates[i]);
    return sentences;
}

static void add_cell(json_t *row, figure cell)
{
    json_array_append_new(row, json_string(cell.text));
}

static void add_table(json_t *tables, const char *title, json_t *rows, size_t omitted)
{
    if (json_array_size(rows) > 1)
        json_array_append_new(tables, json_pack("{ss sO sI}", "title", title, "rows", rows,
                                                "omitted", (json_int_t)omitted));
    json_decref(rows);
}

static void add_precision_table(json_t *tables, const json_t *report)
{
    json_t *rows = json_pack("[[sssssss]]", "FLOPs", "share", "scalar", "128-bit", "256-bit",
                             "512-bit", "precision");
    for (int p = PRECISION_COUNT - 1; p >= 0; p--) {
        const char *name = precision_names[p];
        const double flops = number_at(report, "flops", name);
        if (!(flops > 0))
            continue;
        json_t *row = json_array();
        add_cell(row, with_prefix(flops, ""));
        add_cell(row, percent(flops, number_at(report, "flops", "total")));
        for (int w = 0; w < WIDTH_COUNT; w++)
            add_cell(row,
                     with_prefix(number_at(json_object_get(report, "widths"), name, width_names[w]),
                                 ""));
        json_array_append_new(row, json_string(name));
        json_array_append_new(rows, row);
    }
    add_table(tables, "Precisions and widths", rows, 0);
}

/* The precision and width with the most FLOPs, such as "f64 512". */
static figure main_kind(const json_t *entry)
{
    figure kind = {"-"};
    double most = 0;
    for (int p = 0; p < PRECISION_COUNT; p++) {
        for (int w = 0; w < WIDTH_COUNT; w++) {
            const double flops =
                number_at(json_object_get(entry, "widths"), precision_names[p], width_names[w]);
            if (flops > most) {
                most = flops;
                snprintf(kind.text, sizeof kind.text, "%s %s", precision_names[p], width_names[w]);
            }
        }
    }
    return kind;
}

static json_t *label_of(const json_t *entry)
{
    const char *name = text_at(entry, "name"), *library = basename(text_at(entry, "path"));
    const double tid = member_number(entry, "tid"), rank = member_number(entry, "rank");
    if (!isnan(tid) && !isnan(rank))
        return json_sprintf("%s, thread %.0f of rank %.0f", name, tid, rank);
    if (!isnan(tid))
        return json_sprintf("%s, thread %.0f", name, tid);
    return *library && strcmp(name, library) != 0 ? json_sprintf("%s in %s", name, library)
                                                  : json_string(name);
}

static json_t *entry_row(const json_t *entry, double total, bool timed)
{
    const double flops = number_at(entry, "flops", "total");
    json_t *row = json_array();
    add_cell(row, with_prefix(flops, ""));
    add_cell(row, percent(flops, total));
    add_cell(row, main_kind(entry));
    add_cell(row, percent(number_at(entry, "flops", "fused"), flops));
    add_cell(row, percent(number_at(entry, "flops", "masked"), flops));
    add_cell(row, with_prefix(number_at(entry, "bytes", "loaded"), "B"));
    add_cell(row, with_prefix(number_at(entry, "bytes", "stored"), "B"));
    if (timed) {
        add_cell(row, with_prefix(member_number(entry, "calls"), ""));
        add_cell(row, rounded(member_number(entry, "seconds")));
        add_cell(row, rounded(member_number(entry, "gflops")));
    }
    json_array_append_new(row, label_of(entry));
    return row;
}

typedef struct {
    const char *key, *title, *heading;
    bool timed;          /* such entries are shown even without FLOPs */
    size_t fewest_shown; /* a single thread would only repeat the total */
} list_style;

static void add_list_table(json_t *tables, const json_t *report, list_style style, size_t limit)
{
    json_t *headings =
        json_pack("[sssssss]", "FLOPs", "share", "mostly", "fused", "masked", "loaded", "stored");
    if (style.timed) {
        json_t *times = json_pack("[sss]", "calls", "seconds", "min GFLOP/s");
        json_array_extend(headings, times);
        json_decref(times);
    }
    json_array_append_new(headings, json_string(style.heading));
    json_t *rows = json_pack("[o]", headings), *entry;
    size_t index, worth_showing = 0;
    json_array_foreach (json_object_get(report, style.key), index, entry)
        if ((style.timed || number_at(entry, "flops", "total") > 0) && worth_showing++ < limit)
            json_array_append_new(
                rows, entry_row(entry, number_at(report, "flops", "total"), style.timed));
    if (worth_showing < style.fewest_shown)
        json_array_clear(rows);
    add_table(tables, style.title, rows, worth_showing > limit ? worth_showing - limit : 0);
}

json_t *report_tables(const json_t *report, size_t limit)
{
    static const list_style lists[] = {
        {"regions", "Regions", "region", true, 1},
        {"functions", "Functions", "function", false, 1},
        {"libraries", "Libraries", "library", false, 2},
        {"ranks", "Ranks", "rank", false, 1},
        {"threads", "Threads", "thread", false, 2},
    };
    json_t *tables = json_array();
    add_precision_table(tables, report);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_list_table(tables, report, lists[i], limit);
    return tables;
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

json_t *command_line(const json_t *report)
{
    char *text = NULL;
    size_t size, index;
    json_t *word;
    FILE *line = open_memstream(&text, &size);
    json_array_foreach (json_object_get(report, "command"), index, word) {
        fputs(index ? " " : "", line);
        print_quoted(line, json_is_string(word) ? json_string_value(word) : "");
    }
    fclose(line);
    json_t *string = json_string(text);
    free(text);
    return string;
}
