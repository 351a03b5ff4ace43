#include <math.h>

#include "fixtures.h"

static wk_trace_shift random_shift(int32_t inputs, int32_t outputs)
{
    int32_t shift = (int32_t)random_below(41) - 20;
    int32_t first = shift < 0 ? -shift : 0;
    int32_t end = inputs - 1 - shift < outputs ? inputs - 1 - shift : outputs;
    if (random_below(2)) {
        first += (int32_t)random_below(outputs / 2 + 1);
        end -= (int32_t)random_below(outputs / 2 + 1);
    }
    return (wk_trace_shift){shift, (float)random_between(0, 1), first, end};
}

static void check_sums(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                       const wk_trace_sums *sums, size_t trials)
{
    for (size_t cell = 0; cell < trials * sums->samples; cell++) {
        double sum = 0, energy = 0, use = 0, count = 0;
        long t = (long)(cell % sums->samples);
        for (size_t x = 0; x < traces->traces; x++) {
            wk_trace_shift shift = shifts[cell / sums->samples * traces->traces + x];
            if (t < shift.first || t >= shift.end)
                continue;
            size_t i = x * traces->samples + t + shift.shift;
            double w = shift.fraction, a = traces->amplitudes[i], b = traces->amplitudes[i + 1];
            sum += (1 - w) * a + w * b;
            energy += (1 - w) * a * a + w * b * b;
            use += (1 - w) * traces->use[i] + w * traces->use[i + 1];
            count++;
        }
        CHECK_NEAR(sums->sum[cell], sum, 1e-6 * count);
        CHECK_NEAR(sums->energy[cell], energy, 1e-6 * count);
        CHECK_NEAR(sums->use[cell], use, 1e-6 * count);
        CHECK(sums->count[cell] == count);
    }
}

static wk_trace_shift *random_shifts(const wk_masked_traces *traces, size_t outputs, size_t trials,
                                     wk_trace_shift *shifts)
{
    for (size_t i = 0; i < trials * traces->traces; i++)
        shifts[i] = random_shift((int32_t)traces->samples, (int32_t)outputs);
    return shifts;
}

TEST_EACH_ISA(every_length_and_alignment_matches_the_definition)
{
    enum { TRACES = 3 };
    for (sweep s = sweep_start(sizeof(float)); sweep_next(&s);) {
        size_t bytes = s.count * sizeof(float);
        float *amplitudes = sweep_array(&s, TRACES * bytes), *use = sweep_array(&s, TRACES * bytes);
        random_fill_f32(amplitudes, TRACES * s.count);
        random_fill_f32(use, TRACES * s.count);
        wk_masked_traces traces = {amplitudes, use, TRACES, s.count};
        wk_trace_sums sums = {sweep_array(&s, bytes), sweep_array(&s, bytes),
                              sweep_array(&s, bytes), sweep_array(&s, bytes), s.count};
        wk_trace_shift shifts[TRACES];
        CHECK_OK(
            wk_trace_sums_f32(&traces, random_shifts(&traces, s.count, 1, shifts), NULL, &sums, 1));
        check_sums(&traces, shifts, &sums, 1);
    }
}

TEST_EACH_ISA(many_trials_on_threads_match_the_definition)
{
    enum { TRACES = 50, INPUTS = 420, OUTPUTS = 333, TRIALS = 77, SIZE = TRIALS * OUTPUTS };
    float *data = new_floats(2 * TRACES * INPUTS);
    random_fill_f32(data, 2 * TRACES * INPUTS);
    wk_masked_traces traces = {data, data + TRACES * INPUTS, TRACES, INPUTS};
    wk_trace_sums sums = {new_floats(SIZE), new_floats(SIZE), new_floats(SIZE), new_floats(SIZE),
                          OUTPUTS};
    wk_trace_shift *shifts = guarded_array(TRIALS * TRACES * sizeof *shifts, AT_PAGE_END);
    random_shifts(&traces, OUTPUTS, TRIALS, shifts);
    CHECK_OK(wk_trace_sums_f32(&traces, shifts, &(wk_run){.threads = 3}, &sums, TRIALS));
    check_sums(&traces, shifts, &sums, TRIALS);
}

TEST_EACH_ISA(samples_outside_the_live_range_are_not_used)
{
    float data[] = {NAN, 1, 3, NAN}, out[4][3];
    wk_trace_sums sums = {out[0], out[1], out[2], out[3], 3};
    CHECK_OK(wk_trace_sums_f32(&(wk_masked_traces){data, data, 1, 4},
                               &(wk_trace_shift){0, 0.25F, 1, 2}, NULL, &sums, 1));
    CHECK(out[0][0] == 0 && out[0][1] == 1.5F && out[0][2] == 0 && out[1][1] == 3);
}

TEST(a_range_that_leaves_an_array_is_refused)
{
    float data[8] = {0}, out[8];
    wk_masked_traces traces = {data, data, 1, 8};
    wk_trace_sums sums = {out, out, out, out, 6};
    static const struct {
        wk_trace_shift shift;
        const char *words;
    } cases[] = {{{0, 0, -1, 3}, "leaves"},         {{0, 0, 0, 7}, "leaves"},
                 {{-1, 0, 0, 3}, "outside"},        {{2, 0, 0, 6}, "outside"},
                 {{INT32_MAX, 0, 0, 3}, "outside"}, {{0, NAN, 0, 3}, "fraction"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHECK_FAILS(wk_trace_sums_f32(&traces, &cases[i].shift, NULL, &sums, 1), WK_ERROR_ARGUMENT,
                    cases[i].words);
}
