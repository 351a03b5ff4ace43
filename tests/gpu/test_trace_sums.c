#include <math.h>

#include "gpu/card.h"
#include "seismic/trace_sums_reference.h"

typedef struct {
    wk_masked_traces traces;
    wk_trace_shift *shifts;
    wk_trace_sums sums;
    size_t trials;
} problem;

static problem random_problem(size_t traces, size_t inputs, size_t outputs, size_t trials)
{
    float *data = new_floats(2 * traces * inputs), *out = new_floats(4 * trials * outputs);
    random_fill_f32(data, 2 * traces * inputs);
    size_t size = trials * outputs;
    problem p = {{data, data + traces * inputs, traces, inputs},
                 guarded_array(trials * traces * sizeof *p.shifts, AT_PAGE_END),
                 {out, out + size, out + 2 * size, out + 3 * size, outputs},
                 trials};
    random_shifts(&p.traces, outputs, trials, p.shifts);
    return p;
}

static wk_status run_from_host(const problem *p, wk_run run)
{
    return wk_trace_sums_f32(&p->traces, p->shifts, &run, &p->sums, p->trials);
}

static wk_status run_from_card(const problem *p, wk_run run)
{
    size_t inputs = p->traces.traces * p->traces.samples, size = p->trials * p->sums.samples;
    float *data = card_copy(p->traces.amplitudes, 2 * inputs * sizeof(float));
    float *out = card_copy(p->sums.sum, 4 * size * sizeof(float));
    problem on_card = {{data, data + inputs, p->traces.traces, p->traces.samples},
                       card_copy(p->shifts, p->trials * p->traces.traces * sizeof *p->shifts),
                       {out, out + size, out + 2 * size, out + 3 * size, p->sums.samples},
                       p->trials};
    wk_status status = run_from_host(&on_card, run);
    card_release(p->sums.sum, out, 4 * size * sizeof(float));
    card_release(NULL, data, 0);
    card_release(NULL, on_card.shifts, 0);
    return status;
}

TEST(random_shapes_match_the_definition)
{
    wk_run run = card_run();
    for (size_t round = 0; round < 12; round++) {
        size_t inputs = 1 + random_below(1300);
        problem p = random_problem(round, inputs, random_below(inputs + 30), 1 + random_below(20));
        CHECK_OK((round % 2 ? run_from_card : run_from_host)(&p, run));
        check_sums(&p.traces, p.shifts, &p.sums, p.trials);
    }
}

/* The spread of a trace's shifts passes what can be staged. */
TEST(shifts_far_apart_match_the_definition)
{
    wk_run run = card_run();
    problem p = random_problem(9, 1500, 800, 2);
    for (int32_t x = 0; x < 9; x++) {
        p.shifts[x] = (wk_trace_shift){0, 0.25F, x % 2 * 7, 800};
        p.shifts[9 + x] = (wk_trace_shift){603 + x, 0.5F, 0, 800};
    }
    CHECK_OK(run_from_host(&p, run));
    check_sums(&p.traces, p.shifts, &p.sums, p.trials);
}

TEST(samples_outside_the_live_range_are_not_used)
{
    wk_run run = card_run();
    problem p = random_problem(1, 40, 40, 1);
    ((float *)p.traces.amplitudes)[4] = ((float *)p.traces.use)[21] = NAN;
    p.shifts[0] = (wk_trace_shift){2, 0.5F, 3, 18};
    CHECK_OK(run_from_host(&p, run));
    check_sums(&p.traces, p.shifts, &p.sums, 1);
}

TEST(a_job_larger_than_the_card_goes_in_pieces)
{
    wk_run run = card_run();
    problem p = random_problem(13, 200, 100, 9);
    card_limit_memory(20000);
    CHECK_OK(run_from_host(&p, run));
    check_sums(&p.traces, p.shifts, &p.sums, p.trials);
}

TEST(a_bad_shift_is_named_and_nothing_is_written)
{
    wk_run run = card_run();
    problem p = random_problem(30, 50, 50, 20);
    p.shifts[11 * 30 + 4] = p.shifts[15 * 30] = (wk_trace_shift){9, 0, 0, 50};
    CHECK_FAILS(run_from_host(&p, run), WK_ERROR_ARGUMENT, "trial 11, trace 4");
    CHECK_FAILS(run_from_card(&p, run), WK_ERROR_ARGUMENT, "trial 11, trace 4");
    CHECK(isnan(p.sums.sum[0]));
}
