#include <math.h>

#include "seismic/trace_sums_reference.h"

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

TEST_EACH_ISA(faint_amplitudes_are_summed_as_others_are)
{
    enum {
        TRACES = 14,
        SAMPLES = 130,
        TRIALS = 3,
        INPUTS = TRACES * SAMPLES,
        SIZE = TRIALS * SAMPLES
    };
    float *data = new_floats(INPUTS), *faint = new_floats(INPUTS);
    random_fill_f32(data, INPUTS);
    wk_masked_traces traces = {data, data, TRACES, SAMPLES};
    wk_trace_sums sums = {new_floats(SIZE), new_floats(SIZE), new_floats(SIZE), new_floats(SIZE),
                          SAMPLES};
    wk_trace_shift shifts[TRIALS * TRACES];
    random_shifts(&traces, SAMPLES, TRIALS, shifts);
    for (size_t i = 0; i < INPUTS; i++)
        faint[i] = data[i] * 0x1p-62F;
    CHECK_OK(wk_trace_sums_f32(&(wk_masked_traces){faint, data, TRACES, SAMPLES}, shifts, NULL,
                               &sums, TRIALS));
    for (size_t i = 0; i < SIZE; i++) {
        sums.sum[i] *= 0x1p62F;
        sums.energy[i] *= 0x1p124F;
    }
    check_sums(&traces, shifts, &sums, TRIALS);
}
