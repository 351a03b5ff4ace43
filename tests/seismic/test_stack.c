#include <math.h>

#include "fixtures.h"

static double sinc(double x)
{
    return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x);
}

/* Solves the normal equations of the least-squares interpolator, by Gauss-Jordan elimination. */
static void solve_weights(double fraction, double weights[8])
{
    double band = 0.066 + 0.265 * log(8), rows[8][9];
    for (int j = 0; j < 8; j++)
        for (int k = 0; k < 9; k++)
            rows[j][k] = sinc(band * (k < 8 ? j - k : 3 - j + fraction));
    for (int pivot = 0; pivot < 8; pivot++)
        for (int j = 0; j < 8; j++)
            for (int k = 8; j != pivot && k >= pivot; k--)
                rows[j][k] -= rows[j][pivot] / rows[pivot][pivot] * rows[pivot][k];
    for (int j = 0; j < 8; j++)
        weights[j] = rows[j][8] / rows[j][j];
}

static double interpolate(const wk_gather *gather, size_t trace, double position)
{
    static double table[513][8];
    for (int row = 0; table[512][4] == 0; row++)
        solve_weights(row / 512.0, table[row]);
    long left = (long)floor(position);
    double sum = 0;
    for (int j = 0; j < 8; j++)
        sum += table[lround((position - (double)left) * 512)][j] *
               sample_of(gather, trace, left - 3 + j);
    return sum;
}

static double position_of(const wk_gather *gather, const float *velocities, size_t trace, size_t i)
{
    wk_time_axis axis = gather->axis;
    double velocity = velocities[i < axis.samples ? i : i - 1];
    return (hypot(axis.t0 + (double)i * axis.dt, gather->offsets[trace] / velocity) - axis.t0) /
           axis.dt;
}

static double slope_of(const wk_gather *gather, const float *velocities, size_t trace, size_t i)
{
    i = i ? i : 1;
    return position_of(gather, velocities, trace, i) -
           position_of(gather, velocities, trace, i - 1);
}

/* A position may round to the neighbouring 1/512, which moves white noise by up to 1/170. */
static void check_trace(const wk_gather *gather, const float *velocities,
                        const wk_stack_options *options, size_t trace, const float *got)
{
    size_t samples = gather->axis.samples, first = 0;
    for (; first + 1 < samples; first++) {
        double excess = slope_of(gather, velocities, trace, first) - 1 / options->stretch_mute;
        if (fabs(excess) < 1e-4)
            return;
        if (excess > 0)
            break;
    }
    double squares = 0;
    for (size_t i = 0; i < samples; i++) {
        double slope = options->scale_by_stretch ? slope_of(gather, velocities, trace, i) : 1;
        double ramp =
            i < first ? 0 : fmin((double)(i - first + 1) / (double)options->mute_taper, 1);
        double want = interpolate(gather, trace, position_of(gather, velocities, trace, i));
        double error = (got[i] - want * slope * ramp) / fmax(fabs(slope), 1);
        CHECK_THAT(fabs(error) <= (ramp ? 7e-3 : 0), "sample %zu of %zu is off by %g", i, samples,
                   error);
        squares += error * error;
    }
    CHECK(squares < 5e-5 + 2e-7 * (double)samples);
}

/* Rising, or else jumping about, which scatters the positions. */
static float *random_velocities(size_t count)
{
    float *velocities = new_floats(count);
    double velocity = random_between(1500, 3000), jump = random_below(3) ? 0 : 60;
    for (size_t i = 0; i < count; i++) {
        velocity = fmax(velocity + random_between(-jump, 3 + jump), 1000);
        velocities[i] = (float)velocity;
    }
    return velocities;
}

static wk_stack_options random_options(void)
{
    return (wk_stack_options){.stretch_mute = (float)random_between(1.1, 4),
                              .mute_taper = random_below(2) * random_below(40),
                              .scale_by_stretch = random_below(2),
                              .fold_power = random_below(2) ? 1 : 0.5F};
}

TEST_EACH_ISA(nmo_matches_the_reference_at_every_length)
{
    for (size_t samples = 0; samples <= 300; samples++) {
        wk_time_axis axis = {samples, 0.004, random_below(2) ? 0 : random_between(-0.1, 0.6)};
        wk_gather gather = noise_gather(random_below(5), axis, 1500);
        if (random_below(2))
            damage_gather(&gather);
        wk_stack_options options = random_options();
        float *velocities = random_velocities(samples), *got = new_floats(gather.traces * samples);
        CHECK_OK(wk_nmo_f32(&gather, velocities, &options, got, 1));
        for (size_t trace = 0; trace < gather.traces; trace++)
            check_trace(&gather, velocities, &options, trace, got + trace * samples);
    }
}

TEST_EACH_ISA(long_traces_keep_their_precision)
{
    wk_gather gather = noise_gather(1, (wk_time_axis){60000, 0.0005, 0}, 300);
    wk_stack_options options = wk_stack_defaults();
    float *velocities = new_floats(60000), *got = new_floats(60000);
    for (size_t i = 0; i < 60000; i++)
        velocities[i] = 1500 + (float)i / 32;
    CHECK_OK(wk_nmo_f32(&gather, velocities, NULL, got, 1));
    check_trace(&gather, velocities, &options, 0, got);
}

/* Where the velocity falls, a far trace is stretched less than t / T. */
TEST_EACH_ISA(an_inversion_raises_the_mute)
{
    enum { SAMPLES = 400 };
    wk_gather gather = noise_gather(1, (wk_time_axis){SAMPLES, 0.004, 0}, 0);
    gather.offsets = (float[]){2000};
    wk_stack_options options = wk_stack_defaults();
    for (size_t fall = 1; fall < 100; fall++) {
        float velocities[SAMPLES], got[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i++)
            velocities[i] = i < fall ? 2000 : 1990;
        CHECK_OK(wk_nmo_f32(&gather, velocities, &options, got, 1));
        check_trace(&gather, velocities, &options, 0, got);
    }
}

TEST_EACH_ISA(zero_offset_in_place_changes_nothing)
{
    wk_stack_options options = wk_stack_defaults();
    options.mute_taper = 0;
    float original[300], offset = 0, *velocities = random_velocities(300);
    random_fill_f32(original, 300);
    for (sweep s = sweep_start(sizeof(float)); sweep_next(&s);) {
        size_t bytes = s.count * sizeof(float);
        float *data = memcpy(sweep_array(&s, bytes), original, bytes),
              *stack = sweep_array(&s, bytes);
        wk_gather gather = {data, &offset, 1, 0, {s.count, 0.002, 0}};
        CHECK_OK(wk_nmo_f32(&gather, velocities, &options, data, 1));
        CHECK_OK(wk_stack_f32(&gather, &options, stack, 1));
        CHECK(memcmp(data, original, bytes) == 0 && memcmp(stack, original, bytes) == 0);
    }
}

TEST_EACH_ISA(stack_divides_by_the_live_fold)
{
    for (size_t samples = 1; samples <= 70; samples++) {
        wk_gather gather = noise_gather(random_below(9), (wk_time_axis){samples, 0.004, 0}, 0);
        damage_gather(&gather);
        gather.offsets = NULL;
        wk_stack_options options = random_options();
        float *got = new_floats(samples);
        CHECK_OK(wk_stack_f32(&gather, &options, got, 1));
        for (long i = 0; i < (long)samples; i++) {
            double sum = 0, fold = 0;
            for (size_t trace = 0; trace < gather.traces; trace++) {
                sum += sample_of(&gather, trace, i);
                fold += sample_of(&gather, trace, i) != 0;
            }
            CHECK_NEAR(got[i], fold ? sum / pow(fold, options.fold_power) : 0, 1e-6);
        }
    }
}

TEST_EACH_ISA(one_pass_gives_the_bits_of_two)
{
    enum { COUNT = 30, SAMPLES = 501, MAX_TRACES = 50 };
    wk_gather raw[COUNT], flat[COUNT];
    float *velocities = random_velocities(COUNT * SAMPLES);
    float *corrected = new_floats(COUNT * MAX_TRACES * SAMPLES), *next = corrected;
    for (size_t g = 0; g < COUNT; next += raw[g++].traces * SAMPLES) {
        raw[g] = noise_gather(random_below(MAX_TRACES), (wk_time_axis){SAMPLES, 0.004, 0}, 3000);
        damage_gather(&raw[g]);
        flat[g] = (wk_gather){next, NULL, raw[g].traces, 0, raw[g].axis};
    }
    wk_stack_options options = wk_stack_defaults();
    options.run.threads = 3;
    float *twice = new_floats(COUNT * SAMPLES), *once = new_floats(COUNT * SAMPLES);
    CHECK_OK(wk_nmo_f32(raw, velocities, &options, corrected, COUNT));
    CHECK_OK(wk_stack_f32(flat, &options, twice, COUNT));
    options.run.threads = 1;
    CHECK_OK(wk_nmo_stack_f32(raw, velocities, &options, once, COUNT));
    for (size_t i = 0; i < COUNT * SAMPLES; i++)
        CHECK(once[i] == twice[i]);
}

TEST_EACH_ISA(absurd_moveouts_give_zeros)
{
    wk_gather gather = noise_gather(3, (wk_time_axis){4, 0.004, 0}, 3e38);
    float stack[4];
    CHECK_OK(wk_nmo_stack_f32(&gather, (float[]){1e-40F, 1, 3e8F, 2000}, NULL, stack, 1));
    CHECK(stack[0] == 0 && stack[1] == 0 && stack[2] == 0 && stack[3] == 0);
    CHECK_FAILS(wk_nmo_stack_f32(&gather, (float[]){1, 1, NAN, 1}, NULL, stack, 1),
                WK_ERROR_ARGUMENT, "velocity 2 is nan");
}

TEST_EACH_ISA(threads_share_one_gather_without_changing_its_bits)
{
    enum { TRACES = 300, SAMPLES = 1403 };
    wk_gather gather = noise_gather(TRACES, (wk_time_axis){SAMPLES, 0.004, -0.05}, 12000);
    damage_gather(&gather);
    float *velocities = random_velocities(SAMPLES), *results[2];
    wk_stack_options options = random_options();
    for (int shares = 0; shares < 2; shares++) {
        options.run.threads = shares ? 4 : 1;
        float *stacks = results[shares] = new_floats((2 + TRACES) * SAMPLES);
        CHECK_OK(wk_nmo_stack_f32(&gather, velocities, &options, stacks, 1));
        CHECK_OK(wk_stack_f32(&gather, &options, stacks + SAMPLES, 1));
        CHECK_OK(wk_nmo_f32(&gather, velocities, &options, stacks + 2 * SAMPLES, 1));
    }
    for (size_t i = 0; i < (2 + TRACES) * SAMPLES; i++)
        CHECK(results[0][i] == results[1][i]);
}

TEST_EACH_ISA(subnormal_gathers_stack_as_others_do)
{
    enum { TRACES = 5, SAMPLES = 150 };
    wk_gather gather = noise_gather(TRACES, (wk_time_axis){SAMPLES, 0.004, 0}, 500);
    float *velocities = random_velocities(SAMPLES), want[SAMPLES], got[SAMPLES];
    CHECK_OK(wk_nmo_stack_f32(&gather, velocities, NULL, want, 1));
    for (size_t x = 0; x < TRACES; x++)
        for (size_t i = 0; i < SAMPLES; i++)
            trace_of(&gather, x)[i] *= 0x1p-130F;
    CHECK_OK(wk_nmo_stack_f32(&gather, velocities, NULL, got, 1));
    for (size_t i = 0; i < SAMPLES; i++)
        CHECK_NEAR(got[i] * 0x1p130, want[i], 1e-5);
}

TEST_EACH_ISA(running_stacks_give_the_bits_of_whole_gathers)
{
    enum { BINS = 3, FLAT = 1, FOLD = 7, SAMPLES = 211 };
    wk_gather line = noise_gather(BINS * FOLD, (wk_time_axis){SAMPLES, 0.004, 0.1}, 2000);
    damage_gather(&line);
    float *velocities = random_velocities(BINS * SAMPLES), want[SAMPLES], got[SAMPLES];
    wk_stack_options options = random_options();
    wk_stacker *stacker;
    CHECK_OK(wk_stacker_create(line.axis, BINS, &options, &stacker));
    CHECK_FAILS(wk_stacker_read_f32(stacker, 1, got), WK_ERROR_ARGUMENT, "not open");
    for (size_t bin = 0; bin < BINS; bin++)
        CHECK_OK(
            wk_stacker_open_f32(stacker, bin, bin == FLAT ? NULL : velocities + bin * SAMPLES));
    size_t bins[BINS * FOLD];
    for (size_t shot = 0; shot < FOLD; shot++) {
        for (size_t x = 0; x < BINS * FOLD; x++)
            bins[x] = x % FOLD == shot ? x / FOLD : WK_NO_BIN;
        CHECK_OK(wk_stacker_add_f32(stacker, &line, bins));
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        wk_gather gather = {trace_of(&line, bin * FOLD), line.offsets + bin * FOLD, FOLD,
                            line.stride, line.axis};
        CHECK_OK(bin == FLAT
                     ? wk_stack_f32(&gather, &options, want, 1)
                     : wk_nmo_stack_f32(&gather, velocities + bin * SAMPLES, &options, want, 1));
        CHECK_OK(wk_stacker_read_f32(stacker, bin, got));
        for (size_t i = 0; i < SAMPLES; i++)
            CHECK(got[i] == want[i]);
    }
    bins[0] = BINS;
    CHECK_FAILS(wk_stacker_add_f32(stacker, &line, bins), WK_ERROR_ARGUMENT, "bin 3");
    CHECK_FAILS(wk_stacker_read_f32(stacker, BINS, got), WK_ERROR_ARGUMENT, "bin 3");
    CHECK_FAILS(wk_stacker_open_f32(stacker, BINS, NULL), WK_ERROR_ARGUMENT, "no bin 3");
    line.axis.t0 = 0;
    CHECK_FAILS(wk_stacker_add_f32(stacker, &line, bins), WK_ERROR_ARGUMENT, "time axes");
    wk_stacker_destroy(stacker);
    CHECK_FAILS(wk_stacker_create(line.axis, SIZE_MAX, NULL, &stacker), WK_ERROR_MEMORY, "memory");
}
