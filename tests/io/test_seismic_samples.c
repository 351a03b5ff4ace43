/* Every sample format in both byte orders, on every code path, against the standard's formulas. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include <wavekern/seismic_io.h>

#include "harness/harness.h"

static const struct {
    int code, size;
    char kind; /* IBM, with gain, floating, signed or unsigned */
} formats[] = {{1, 4, 'i'},  {2, 4, 's'},  {3, 2, 's'},  {5, 4, 'f'},  {6, 8, 'f'},
               {7, 3, 's'},  {8, 1, 's'},  {9, 8, 's'},  {10, 4, 'u'}, {11, 2, 'u'},
               {12, 8, 'u'}, {15, 3, 'u'}, {16, 1, 'u'}, {4, 4, 'g'}};

static float value_of(uint64_t bits, int size, char kind)
{
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } word = {bits};
    bool negative = bits >> (8 * size - 1);
    if (kind == 'i')
        return (float)ldexp((negative ? -1.0 : 1.0) * (double)(bits & 0xFFFFFF),
                            4 * ((int)(bits >> 24 & 127) - 64) - 24);
    if (kind == 'g')
        return (float)(((double)(bits & 0x7FFF) - (double)(bits & 0x8000)) *
                       exp2((double)(bits >> 16 & 255)));
    if (kind == 'f')
        return size == 4 ? word.narrow : (float)word.wide;
    return kind == 's' && negative ? -(float)((~bits & ~0ULL >> (64 - 8 * size)) + 1) : (float)bits;
}

static void put_number(FILE *file, uint64_t bits, int size, bool big)
{
    for (int i = 0; i < size; i++)
        fputc((int)(bits >> 8 * (big ? size - 1 - i : i) & 255), file);
}

static void check_format(size_t format, bool big, size_t count, const char *path)
{
    int size = formats[format].size;
    FILE *file = fopen(path, "w");
    CHECK(file);
    fseek(file, 3220, SEEK_SET);
    put_number(file, count, 2, big);
    put_number(file, 0, 2, big);
    put_number(file, formats[format].code, 2, big);
    fseek(file, 3840, SEEK_SET);
    float *want = guarded_array(count * sizeof *want, 0);
    size_t nonfinite = 0, traces;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_bits() >> (64 - 8 * size);
        put_number(file, bits, size, big);
        want[i] = value_of(bits, size, formats[format].kind);
        nonfinite += !isfinite(want[i]);
    }
    fclose(file);

    wk_seismic_reader *reader;
    wk_trace trace;
    float *got = guarded_array(count * sizeof *got, AT_PAGE_END);
    CHECK_OK(wk_seismic_open(path, NULL, &reader));
    CHECK_OK(wk_seismic_read(reader, 0, &trace, got, 1, &traces));
    CHECK(traces == 1 && wk_seismic_nonfinite_samples(reader) == nonfinite);
    wk_seismic_close(reader);
    for (size_t i = 0; i < count; i++)
        CHECK_THAT(got[i] == (isfinite(want[i]) ? want[i] : 0), "format %d, sample %zu: %g, not %g",
                   formats[format].code, i, got[i], want[i]);
}

TEST_EACH_ISA(every_format_decodes_exactly)
{
    static const size_t counts[] = {1, 7, 16, 17, 47, 3001};
    const char *path = test_scratch_path("trace.sgy");
    for (size_t format = 0; format < sizeof formats / sizeof *formats; format++)
        for (size_t i = 0; i < 2 * sizeof counts / sizeof *counts; i++)
            check_format(format, i % 2, counts[i / 2], path);
}

static void check_round_trip(const char *path, size_t count, double start_time)
{
    float *samples = guarded_array(count * sizeof *samples, AT_PAGE_END), back[64];
    wk_trace trace = {.start_time = start_time};
    random_fill_f32(samples, count);
    wk_trace_set(&trace, WK_FIELD_CDP, -123456);
    wk_trace_set(&trace, WK_FIELD_STACKED_TRACES, 40000);
    wk_seismic_writer *writer;
    CHECK_OK(wk_seismic_create(path, &(wk_seismic_writer_options){.samples = count, .dt = 62.5e-6},
                               &writer));
    CHECK_OK(wk_seismic_write(writer, &trace, samples, 1));
    CHECK_OK(wk_seismic_commit(writer));

    wk_seismic_reader *reader;
    size_t traces;
    CHECK_OK(wk_seismic_open(path, NULL, &reader));
    CHECK_OK(wk_seismic_read(reader, 0, &trace, back, 1, &traces));
    CHECK_NEAR(wk_seismic_layout_of(reader)->dt, 62.5e-6, 1e-11);
    wk_seismic_close(reader);
    CHECK(traces == 1 && memcmp(samples, back, count * sizeof *back) == 0);
    CHECK(trace.location.cdp == -123456 && wk_trace_get(&trace, WK_FIELD_STACKED_TRACES) == 32767);
    CHECK_NEAR(trace.start_time, start_time, 1e-9);
}

TEST_EACH_ISA(what_is_written_reads_back)
{
    static const double start_times[] = {0, -0.1, 0.0125, 30};
    const char *paths[] = {test_scratch_path("out.sgy"), test_scratch_path("out.su")};
    for (size_t count = 1; count <= 40; count++)
        for (int i = 0; i < 2; i++)
            check_round_trip(paths[i], count, start_times[count % 4]);
}

TEST(gathers_can_be_taken_in_parts)
{
    enum { TRACES = 200, CDPS = 10, PARTS = 13 };
    const char *path = test_scratch_path("line.su");
    wk_seismic_writer *writer;
    CHECK_OK(
        wk_seismic_create(path, &(wk_seismic_writer_options){.samples = 1, .dt = 0.004}, &writer));
    for (int i = 0; i < TRACES; i++) {
        wk_trace trace = {0};
        wk_trace_set(&trace, WK_FIELD_CDP, 1 + i % CDPS);
        CHECK_OK(wk_seismic_write(writer, &trace, &(float){(float)i}, 1));
    }
    CHECK_OK(wk_seismic_commit(writer));

    wk_seismic_reader *reader;
    wk_batch batch = {0};
    size_t seen = 0;
    CHECK_OK(wk_seismic_open(path, NULL, &reader));
    wk_gather_reader *gathers;
    CHECK_OK(wk_gathers_open(reader, NULL, &gathers));
    CHECK(wk_gathers_take(gathers, CDPS - 1, 2) == WK_ERROR_ARGUMENT);
    for (size_t part = 1; part <= PARTS; part++) {
        CHECK_OK(wk_gathers_take(gathers, seen, CDPS * part / PARTS - seen));
        CHECK_OK(wk_gathers_claim(gathers, &batch, CDPS));
        CHECK_OK(wk_gathers_load(gathers, &batch));
        for (const wk_cmp *cmp = batch.cmps; cmp < batch.cmps + batch.count; cmp++, seen++) {
            CHECK(cmp->index == seen && cmp->fold == TRACES / CDPS);
            for (size_t k = 0; k < cmp->fold; k++)
                CHECK(cmp->samples[k] == seen + k * CDPS);
        }
    }
    wk_gathers_close(gathers);
    CHECK(seen == CDPS);
    wk_batch_free(&batch);
    wk_seismic_close(reader);
}
