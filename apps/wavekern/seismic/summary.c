#include "seismic/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include <wavekern/vector.h>

#include "common/json.h"
#include "common/progress.h"

enum {
    BLOCK_SAMPLES = 1 << 16,
    BLOCK_TRACES = 256,
    PART_SAMPLES = 2048 /* stay in the first-level cache */
};
enum { CDP, INLINE, CROSSLINE, OFFSET, START_TIME, RANGES };

typedef struct {
    uint64_t traces, dead, runs, run_length, longest_run;
    bool unsorted;
    int64_t last_key;
    double low[RANGES], high[RANGES];
    double sum, sum_abs, peak;
} summary;

static void add_header(summary *all, const wk_trace *trace)
{
    wk_location at = trace->location;
    const double values[RANGES] = {at.cdp, at.inline_number, at.crossline_number, trace->offset,
                                   trace->start_time};
    bool first = all->traces++ == 0;
    for (int i = 0; i < RANGES; i++) {
        all->low[i] = first || values[i] < all->low[i] ? values[i] : all->low[i];
        all->high[i] = first || values[i] > all->high[i] ? values[i] : all->high[i];
    }
    int64_t key = wk_location_key(at);
    bool new_run = first || key != all->last_key;
    all->unsorted |= !first && key < all->last_key;
    all->runs += new_run;
    all->run_length = new_run ? 1 : all->run_length + 1;
    all->longest_run = MAX(all->run_length, all->longest_run);
    all->last_key = key;
    all->dead += trace->dead;
}

static void add_samples(summary *all, const float *samples, size_t count)
{
    for (size_t first = 0; first < count; first += PART_SAMPLES) {
        size_t length = MIN(count - first, PART_SAMPLES);
        _Alignas(64) double part[PART_SAMPLES];
        double sum, sum_abs;
        float peak;
        wk_convert_f64(samples + first, part, length);
        wk_sum_f64(part, &sum, length);
        wk_abs_f64(part, part, length);
        wk_sum_f64(part, &sum_abs, length);
        wk_max_abs_f32(samples + first, &peak, length);
        all->sum += sum;
        all->sum_abs += sum_abs;
        all->peak = fmax(all->peak, peak);
    }
}

static wk_status summarise(seismic_input *input, summary *all)
{
    size_t row = input->layout->samples, capacity = MIN(1 + BLOCK_SAMPLES / row, BLOCK_TRACES),
           count;
    wk_trace traces[BLOCK_TRACES];
    float *samples = wk_alloc(capacity * row, sizeof *samples);
    if (!samples)
        return WK_ERROR_MEMORY;
    wk_status status;
    progress_start("Reading");
    do {
        status = wk_seismic_read(input->reader, all->traces, traces, samples, capacity, &count);
        for (size_t k = 0; k < count; k++)
            add_header(all, &traces[k]);
        add_samples(all, samples, count * row);
        uint64_t total = input->layout->traces;
        progress_update(total == WK_UNKNOWN_COUNT ? -1 : (double)all->traces / (double)total, NULL);
    } while (status == WK_OK && count == capacity);
    progress_clear();
    wk_free(samples);
    input->nonfinite = wk_seismic_nonfinite_samples(input->reader);
    return status;
}

static json_t *json_range(const summary *all, int which)
{
    return which < OFFSET
               ? json_pack("[II]", (json_int_t)all->low[which], (json_int_t)all->high[which])
               : json_pack("[ff]", all->low[which], all->high[which]);
}

static wk_status write_json(const seismic_input *input, const summary *all)
{
    const wk_seismic_layout *layout = input->layout;
    bool is_segy = layout->container == WK_CONTAINER_SEGY;
    json_t *report = json_object();
    const struct {
        const char *key;
        json_t *value; /* NULL leaves the key out */
    } members[] = {
        {"container", json_string(is_segy ? "segy" : "su")},
        {"revision", is_segy ? json_integer(layout->revision) : NULL},
        {"endian", json_string(layout->endian == WK_ENDIAN_BIG ? "big" : "little")},
        {"format", json_integer(layout->sample_format)},
        {"traces", json_integer((json_int_t)all->traces)},
        {"samples", json_integer((json_int_t)layout->samples)},
        {"dt", json_real(layout->dt)},
        {"start_time", json_range(all, START_TIME)},
        {"cdp", json_range(all, CDP)},
        {"inline", layout->geometry == WK_GEOMETRY_3D ? json_range(all, INLINE) : NULL},
        {"crossline", layout->geometry == WK_GEOMETRY_3D ? json_range(all, CROSSLINE) : NULL},
        {"offset", json_range(all, OFFSET)},
        {"offsets_from",
         json_string(layout->offsets == WK_OFFSETS_HEADER ? "header" : "coordinates")},
        {"file_unit", json_string(layout->unit == WK_UNIT_FEET ? "ft" : "m")},
        {"sorted", json_boolean(!all->unsorted)},
        {"gathers", all->unsorted ? NULL : json_integer((json_int_t)all->runs)},
        {"max_fold", all->unsorted ? NULL : json_integer((json_int_t)all->longest_run)},
        {"extended_text_headers", json_integer((json_int_t)layout->extended_text_headers)},
        {"extra_trace_headers", json_integer((json_int_t)layout->extra_trace_headers)},
        {"dead_traces", json_integer((json_int_t)all->dead)},
        {"nonfinite_samples", json_integer((json_int_t)input->nonfinite)},
        {"sum", json_real(all->sum)},
        {"sum_abs", json_real(all->sum_abs)},
        {"peak", json_real(all->peak)},
    };
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (members[i].value)
            json_object_set_new(report, members[i].key, members[i].value);
    return json_write_report(report, "-");
}

static void print_range(const char *label, const summary *all, int which, const char *ending)
{
    printf("%-12s%.*g", label, which < OFFSET ? 10 : 6, all->low[which]);
    if (all->high[which] != all->low[which])
        printf(" to %.*g", which < OFFSET ? 10 : 6, all->high[which]);
    printf("%s\n", ending);
}

static void print_geometry(const wk_seismic_layout *layout, const summary *all)
{
    print_range("start time", all, START_TIME, " s");
    print_range("cdps", all, CDP, "");
    if (layout->geometry == WK_GEOMETRY_3D) {
        print_range("inlines", all, INLINE, "");
        print_range("crosslines", all, CROSSLINE, "");
    }
    char source[64];
    snprintf(source, sizeof source, " m%s%s",
             layout->offsets == WK_OFFSETS_HEADER ? "" : ", from coordinates",
             layout->unit == WK_UNIT_FEET ? " (the file is in feet)" : "");
    print_range("offsets", all, OFFSET, source);
    if (all->unsorted)
        printf("gathers     not in order\n");
    else
        printf("gathers     %" PRIu64 " in order, of fold up to %" PRIu64 "\n", all->runs,
               all->longest_run);
}

static void print_text(const wk_seismic_layout *layout, const summary *all)
{
    if (layout->container == WK_CONTAINER_SEGY)
        printf("format      SEG-Y revision %d", layout->revision);
    else
        printf("format      SU");
    printf(", %s-endian, %s samples\n", layout->endian == WK_ENDIAN_BIG ? "big" : "little",
           wk_sample_format_name(layout->sample_format));
    printf("traces      %" PRIu64 " (%" PRIu64 " dead)\n", all->traces, all->dead);
    printf("samples     %zu", layout->samples);
    printf(layout->dt_problem ? "\n" : ", %g ms apart\n", 1000 * layout->dt);
    if (all->traces == 0)
        return;
    print_geometry(layout, all);
    printf("amplitudes  peak %g, sum %g, sum of sizes %g\n", all->peak, all->sum, all->sum_abs);
}

static wk_status describe(seismic_input *input, bool json)
{
    summary all = {0};
    WK_TRY(seismic_input_open(input, NULL));
    WK_TRY(summarise(input, &all));
    if (input->layout->dt_problem)
        cli_note("%s", input->layout->dt_problem);
    if (json)
        return write_json(input, &all);
    print_text(input->layout, &all);
    return WK_OK;
}

int seismic_info(const char *path, bool json)
{
    seismic_input input = seismic_input_from_options(path);
    require_cpu(input.run);
    return seismic_input_finish(&input, describe(&input, json));
}
