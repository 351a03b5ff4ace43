/* The polyphase resampler, against a sampled tone and against the real IPP. */
#include <ipp.h>
#include <math.h>

#include "core/common.h"
#include "harness/harness.h"
#include "ipp/intel.h"

enum { HISTORY = 100, LENGTH = 200, ROOM = 1000 };

static const double factors[] = {0.37, 0.5, 44100.0 / 48000, 1, 1.31, 4};

typedef struct {
    __typeof__(ippsResamplePolyphaseGetSize_32f) *get_size;
    __typeof__(ippsResamplePolyphaseInit_32f) *init;
    __typeof__(ippsResamplePolyphase_32f) *run;
} library;

static const library ours = {ippsResamplePolyphaseGetSize_32f, ippsResamplePolyphaseInit_32f,
                             ippsResamplePolyphase_32f};

typedef struct {
    float y[ROOM];
    int count;
    double time;
} output;

static output resample(library l, const float *x, float window, int steps, double factor)
{
    output out = {.time = HISTORY + 0.3};
    int bytes;
    CHECK(l.get_size(window, steps, &bytes, ippAlgHintFast) == ippStsNoErr);
    IppsResamplingPolyphase_32f *spec = ippMalloc(bytes);
    CHECK(l.init(window, steps, 0.95F, 9, spec, ippAlgHintFast) == ippStsNoErr);
    CHECK(l.run(x, LENGTH, out.y, factor, 2, &out.time, &out.count, spec) == ippStsNoErr);
    ippFree(spec);
    return out;
}

TEST_EACH_ISA(a_tone_is_sampled_at_the_new_rate)
{
    float x[LENGTH + 2 * HISTORY];
    for (size_t i = 0; i < WK_LENGTH(x); i++)
        x[i] = (float)sin(0.3 * (double)i);
    for (size_t f = 0; f < WK_LENGTH(factors); f++) {
        output out = resample(ours, x, 32, 64, factors[f]);
        CHECK(out.count == (int)ceil((LENGTH - 0.3) * factors[f]));
        for (int i = 0; i < out.count; i++)
            CHECK(fabs(out.y[i] - 2 * sin(0.3 * (HISTORY + 0.3 + i / factors[f]))) < 1e-3);
    }
}

TEST_EACH_ISA(noise_is_resampled_as_by_ipp)
{
    const library intel = {intel_function("ippsResamplePolyphaseGetSize_32f"),
                           intel_function("ippsResamplePolyphaseInit_32f"),
                           intel_function("ippsResamplePolyphase_32f")};
    const struct {
        float window;
        int steps;
    } filters[] = {{32, 64}, {64, 80}, {7, 64}, {8, 4}, {12.5F, 32}, {9, 5}};
    float x[LENGTH + 2 * HISTORY];
    for (size_t i = 0; i < WK_LENGTH(x); i++)
        x[i] = (float)random_between(-1, 1);
    for (size_t k = 0; k < WK_LENGTH(filters); k++)
        for (size_t f = 0; f < WK_LENGTH(factors); f++) {
            output got = resample(ours, x, filters[k].window, filters[k].steps, factors[f]);
            output want = resample(intel, x, filters[k].window, filters[k].steps, factors[f]);
            CHECK(got.count == want.count && fabs(got.time - want.time) < 1e-9);
            for (int i = 0; i < got.count; i++)
                CHECK_THAT(fabsf(got.y[i] - want.y[i]) < 1e-5,
                           "filter %zu by %g: y[%d] is %g, not %g", k, factors[f], i, got.y[i],
                           want.y[i]);
        }
}

/* The table has 64 * 8 / 2 + 1 entries, so at these times the taps reach 4 samples either way. */
TEST_EACH_ISA(only_the_samples_under_the_filter_are_read)
{
    int bytes, count;
    CHECK(ours.get_size(8, 64, &bytes, ippAlgHintFast) == ippStsNoErr);
    IppsResamplingPolyphase_32f *spec = guarded_array(bytes, AT_PAGE_END);
    CHECK(ours.init(8, 64, 1, 5, spec, ippAlgHintFast) == ippStsNoErr);
    for (int placement = AT_PAGE_END; placement <= 0; placement++) {
        float *x = guarded_array(sizeof(float[4 + 10 + 4]), placement), y[20];
        ippsSet_32f(1, x, 4 + 10 + 4);
        CHECK(ours.run(x, 10, y, 2, 1, &(double){4}, &count, spec) == ippStsNoErr && count == 20);
        for (int i = 0; i < count; i++)
            CHECK_NEAR(y[i], 1, 0.01);
    }
}

TEST(bad_filters_and_factors_are_refused)
{
    int n;
    CHECK(ours.get_size(0, 4, &n, ippAlgHintFast) == ippStsBadArgErr);
    CHECK(ours.get_size(8, 0, &n, ippAlgHintFast) == ippStsSizeErr);
    CHECK(ours.get_size(1e30F, 4, &n, ippAlgHintFast) == ippStsSizeErr);
    IppsResamplingPolyphase_32f *spec = ippMalloc(1000);
    CHECK(ours.init(8, 4, 1.1F, 2, spec, ippAlgHintFast) == ippStsBadArgErr);
    CHECK(ours.init(8, 4, 1, 0.5F, spec, ippAlgHintFast) == ippStsBadArgErr);
    CHECK(ours.init(8, 4, 1, 1, spec, ippAlgHintFast) == ippStsNoErr);
    float x[20] = {0}, y[4];
    CHECK(ours.run(x, 4, y, 0, 1, &(double){8}, &n, spec) == ippStsSizeErr);
    CHECK(ours.run(x, 4, y, 1e-12, 1, &(double){8}, &n, spec) == ippStsSizeErr);
    ippFree(spec);
}
