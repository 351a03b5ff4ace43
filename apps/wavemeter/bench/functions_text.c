/* The report on functions, in words and tables. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "functions.h"

static double cost_of(json_t *function, const char *kind, const char *figure)
{
    return member_number(json_object_get(function, kind), figure);
}

static const char *library_of(json_t *function)
{
    return basename(member_text(function, "library"));
}

static void print_answer(FILE *to, json_t *function, json_t *fastest)
{
    fprintf(to, "%s in %s ", member_text(function, "symbol"), library_of(function));
    if (member_text(function, "error")) {
        fprintf(to, "could not be timed: %s.\n", member_text(function, "error"));
        return;
    }
    const double cycles = cost_of(function, "throughput", "cycles_per_element");
    fprintf(to, cycles < 100 ? "costs %#.3g cycles an element" : "costs %.0f cycles an element",
            cycles);
    if (function != fastest)
        fprintf(to, ", %.2f times the fastest",
                cycles / cost_of(fastest, "throughput", "cycles_per_element"));
    json_t *accuracy = json_object_get(function, "accuracy");
    if (json_is_object(accuracy) && isnan(member_number(accuracy, "max_ulp")))
        fprintf(to, ", and does not agree with %s", member_text(accuracy, "reference"));
    else if (json_is_object(accuracy))
        fprintf(to, ", and was within %.3g ULP of %s", member_number(accuracy, "max_ulp"),
                member_text(accuracy, "reference"));
    fputs(".\n", to);
}

/* One row of a table that has a column for each function. */
typedef struct {
    FILE *to;
    json_t *functions;
    int width;
} table;

static void print_row(const table *out, const char *label, const char *kind, const char *figure,
                      double scale, const char *format)
{
    fprintf(out->to, "%-32s", label);
    size_t i;
    json_t *function;
    json_array_foreach (out->functions, i, function) {
        char cell[32] = "-";
        if (!isnan(cost_of(function, kind, figure)))
            snprintf(cell, sizeof cell, format, scale * cost_of(function, kind, figure));
        fprintf(out->to, "%*s", out->width, cell);
    }
    fputc('\n', out->to);
}

static void print_heading(const table *out, const char *label)
{
    fprintf(out->to, "\n%-32s", label);
    for (size_t i = 0; i < json_array_size(out->functions); i++)
        fprintf(out->to, "%*s", out->width,
                member_text(json_array_get(out->functions, i), "symbol"));
    fprintf(out->to, "\n%-32s", "");
    for (size_t i = 0; i < json_array_size(out->functions); i++)
        fprintf(out->to, "%*s", out->width, library_of(json_array_get(out->functions, i)));
    fputc('\n', out->to);
}

static void print_costs(const table *out, json_t *fastest)
{
    print_heading(out, "Core cycles");
    print_row(out, "throughput, per element", "throughput", "cycles_per_element", 1, "%.3f");
    print_row(out, "throughput, per call", "throughput", "cycles_per_call", 1, "%.2f");
    print_row(out, "  of an empty function", "throughput", "empty_call_cycles", 1, "%.2f");
    print_row(out, "latency, per element", "latency", "cycles_per_element", 1, "%.3f");
    print_row(out, "latency, per call", "latency", "cycles_per_call", 1, "%.2f");
    print_row(out, "spread (median over best)", "throughput", "spread", 100, "+%.0f%%");
    print_row(out, "largest error, in ULP", "accuracy", "max_ulp", 1, "%.3g");
    fputs("Per element, if the input is\n", out->to);
    const char *kind;
    json_t *cost;
    json_object_foreach (json_object_get(fastest, "special_inputs"), kind, cost) {
        char label[32];
        snprintf(label, sizeof label, "  %s", kind);
        print_row(out, label, "special_inputs", kind, 1, "%.3f");
    }
}

static void print_sweeps(const table *out, json_t *longest)
{
    print_heading(out, "Cycles per element, by size");
    FOR_EACH_IN (point, longest, "sweep") {
        fprintf(out->to, "%10.0f elements%13s", member_number(point, "elements"), "");
        for (size_t i = 0; i < json_array_size(out->functions); i++) {
            json_t *own = json_array_get(
                json_object_get(json_array_get(out->functions, i), "sweep"), point_index);
            char cell[32] = "-";
            if (own)
                snprintf(cell, sizeof cell, "%.3f %6s", member_number(own, "cycles_per_element"),
                         member_text(own, "level"));
            fprintf(out->to, "%*s", out->width, cell);
        }
        fputc('\n', out->to);
    }
}

static void print_method(FILE *to, json_t *function)
{
    static const char *const findings[][2] = {{"special_inputs_error", "On special inputs"},
                                              {"accuracy_error", "In the accuracy test"},
                                              {"sweep_error", "In the sweep"}};
    json_t *range = json_array_get(json_object_get(function, "ranges"), 0);
    fprintf(to, "%s ran as %s, on %.0f inputs from %g to %g, at %.2f GHz.\n",
            member_text(function, "symbol"), member_text(function, "signature"),
            member_number(function, "elements"), json_number_value(json_array_get(range, 0)),
            json_number_value(json_array_get(range, 1)), member_number(function, "clock_ghz"));
    if (json_is_true(json_object_get(function, "in_place")))
        fputs("  It works in place, so its input was restored before each call, and that time "
              "taken off.\n",
              to);
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        if (member_text(function, findings[i][0]))
            fprintf(to, "  %s %s.\n", findings[i][1], member_text(function, findings[i][0]));
}

static size_t sweep_length(json_t *function)
{
    return json_array_size(json_object_get(function, "sweep"));
}

void print_functions(FILE *to, json_t *report)
{
    table out = {to, json_array(), 16};
    json_t *fastest = NULL, *longest = NULL;
    FOR_EACH_IN (function, report, "functions") {
        if (member_text(function, "error"))
            continue;
        json_array_append(out.functions, function);
        const double longest_name =
            fmax(strlen(member_text(function, "symbol")), strlen(library_of(function)));
        out.width = (int)fmax(out.width, longest_name + 2);
        if (!fastest || cost_of(function, "throughput", "cycles_per_element") <
                            cost_of(fastest, "throughput", "cycles_per_element"))
            fastest = function;
        if (sweep_length(function) > sweep_length(longest))
            longest = function;
    }
    FOR_EACH_IN (function, report, "functions")
        print_answer(to, function, fastest);
    if (fastest)
        print_costs(&out, fastest);
    if (longest)
        print_sweeps(&out, longest);
    for (size_t i = 0; i < json_array_size(out.functions); i++) {
        fputs(i ? "" : "\n", to);
        print_method(to, json_array_get(out.functions, i));
    }
    json_decref(out.functions);
}
