/* The stacks in the formats of flame graph viewers. */
#include <string.h>

#include "profile.h"

void print_folded(FILE *to, json_t *stacks)
{
    const json_t *names = json_object_get(stacks, "frames");
    FOR_EACH_IN (stack, stacks, "stacks") {
        FOR_EACH_IN (frame, stack, "frames") {
            fputs(frame_index ? ";" : "", to);
            /* The format has no escapes for its two separators. */
            for (const char *c =
                     json_string_value(json_array_get(names, (size_t)json_integer_value(frame)));
                 *c; c++)
                fputc(strchr(";\n\r", *c) ? '_' : *c, to);
        }
        fprintf(to, " %.0f\n", member_number(stack, "samples"));
    }
}

void print_speedscope(FILE *to, json_t *stacks)
{
    json_t *frames = json_array(), *samples = json_array(), *weights = json_array();
    FOR_EACH_IN (name, stacks, "frames")
        json_array_append_new(frames, json_pack("{sO}", "name", name));
    double total = 0;
    FOR_EACH_IN (stack, stacks, "stacks") {
        const double seconds = member_number(stack, "samples") / member_number(stacks, "hertz");
        json_array_append(samples, json_object_get(stack, "frames"));
        json_array_append_new(weights, json_real(seconds));
        total += seconds;
    }
    json_t *file = json_pack("{ss ss s{so} s[{ss ss ss si sf so so}]}", "$schema",
                             "https://www.speedscope.app/file-format-schema.json", "exporter",
                             "wavemeter", "shared", "frames", frames, "profiles", "type", "sampled",
                             "name", "all threads", "unit", "seconds", "startValue", 0, "endValue",
                             total, "samples", samples, "weights", weights);
    json_dumpf(file, to, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fputc('\n', to);
    json_decref(file);
}
