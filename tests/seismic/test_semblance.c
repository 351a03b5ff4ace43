#include <math.h>
#include <stdlib.h>

#include "fixtures.h"

/* The reference, in double and in seconds. A sample is NaN where rounding may decide whether one
 * of its traces is live, and the windows that hold it are then not compared. */

typedef struct {
    double top, bottom;
} ratio;

static const double TIE = 2e-3; /* samples */

static double reference_amplitude(const wk_gather *gather, const wk_semblance_options *options,
                                  size_t trace, double velocity, double eta, size_t i)
{
    wk_time_axis axis = gather->axis;
    double x = gather->offsets[trace], zero_offset = axis.t0 + (double)i * axis.dt;
    double m = x * x / (velocity * velocity) +
               options->anis1 * x * x * x * x / (1 + options->anis2 * x * x);
    if (m < 0)
        return 0;
    double mute = (sqrt(m / (pow(options->stretch_mute, 2) - 1)) - axis.t0) / axis.dt;
    if (fabs(mute - (double)(i + 1)) < TIE)
        return NAN;
    if (mute >= (double)(i + 1))
        return 0;
    double square = zero_offset * zero_offset;
    double t = sqrt(square + m - (m ? 2 * eta * m * m / (square + (1 + 2 * eta) * m) : 0));
    double position = (t - axis.t0) / axis.dt, last = (double)axis.samples - 1;
    long nearest = lround(position), left = (long)floor(position);
    if (fabs(position - (double)nearest) < TIE && position < last + TIE &&
        (position > last - TIE || sample_of(gather, trace, nearest) == 0) &&
        (sample_of(gather, trace, nearest - 1) != 0 || sample_of(gather, trace, nearest + 1) != 0))
        return NAN;
    double fraction = position - (double)left;
    return position >= last ? 0
                            : (1 - fraction) * sample_of(gather, trace, left) +
                                  fraction * sample_of(gather, trace, left + 1);
}

/* AB semblance projects the live amplitudes on a constant and on the centred distance. */
static ratio reference_ratio(const wk_gather *gather, const wk_semblance_options *options,
                             double velocity, double eta, size_t i)
{
    double fold = 0, sum = 0, energy = 0, distances = 0, squares = 0, product = 0;
    for (size_t trace = 0; trace < gather->traces; trace++) {
        double amplitude = reference_amplitude(gather, options, trace, velocity, eta, i);
        if (isnan(amplitude))
            return (ratio){NAN, NAN};
        double distance = amplitude != 0 ? fabsf(gather->offsets[trace]) : 0;
        fold += amplitude != 0;
        sum += amplitude;
        energy += amplitude * amplitude;
        distances += distance;
        squares += distance * distance;
        product += distance * amplitude;
    }
    if (fold == 0 || fold < (double)options->min_fold)
        return (ratio){0, 0};
    double explained = sum * sum / fold, variance = squares - distances * distances / fold;
    if (options->coherence == WK_COHERENCE_AB && fold > 1)
        explained +=
            variance > 1e-3 * squares ? pow(product - distances * sum / fold, 2) / variance : NAN;
    return (ratio){fold * explained, fold * energy};
}

static double reference_window(const ratio *ratios, const wk_semblance_options *options,
                               long samples, long centre)
{
    long half = (long)(options->window ? options->window : 2 * options->step + 1) / 2;
    long last = options->window_kind == WK_WINDOW_CENTRED || half == 0 ? half : half - 1;
    double top = 0, bottom = 0;
    for (long i = centre - half; i <= centre + last; i++)
        if (i >= 0 && i < samples) {
            top += ratios[i].top;
            bottom += ratios[i].bottom;
        }
    /* A lone amplitude near zero is mostly the rounding of its position. */
    return bottom == 0 ? 0 : bottom < 0.05 ? NAN : pow(top / bottom, options->power);
}

static size_t trial_count(const wk_semblance_options *options)
{
    return options->velocity_count * (options->etas ? options->eta_count : 1);
}

static size_t spectrum_size(const wk_gather *gather, const wk_semblance_options *options)
{
    return trial_count(options) * wk_semblance_samples(gather->axis.samples, options->step);
}

static float *spectra_of(const wk_gather *gathers, const wk_semblance_options *options,
                         size_t count)
{
    float *spectra = new_floats(count * spectrum_size(gathers, options));
    CHECK_OK(wk_semblance_f32(gathers, options, spectra, count));
    return spectra;
}

/* Returns how many cells were compared. */
static size_t check_spectrum(const wk_gather *gather, const wk_semblance_options *options)
{
    const float *got = spectra_of(gather, options, 1);
    size_t samples = gather->axis.samples, compared = 0;
    ratio *ratios = guarded_array(samples * sizeof *ratios, 0);
    for (size_t trial = 0; trial < trial_count(options); trial++) {
        double eta = options->etas ? options->etas[trial / options->velocity_count] : 0;
        double velocity = options->velocities[trial % options->velocity_count];
        for (size_t i = 0; i < samples; i++)
            ratios[i] = reference_ratio(gather, options, velocity, eta, i);
        for (size_t centre = 0; centre < samples; centre += options->step, got++) {
            double want = reference_window(ratios, options, (long)samples, (long)centre);
            CHECK_THAT(*got >= 0 && *got <= 1 && !(fabs(*got - want) > 1e-3),
                       "%zu x %zu, trial %zu, sample %zu: %g, not %g", gather->traces, samples,
                       trial, centre, *got, want);
            compared += !isnan(want);
        }
    }
    return compared;
}

static wk_semblance_options scan_of(size_t velocity_count)
{
    float *velocities = new_floats(velocity_count);
    for (size_t i = 0; i < velocity_count; i++)
        velocities[i] = (float)random_between(1400, 5000);
    wk_semblance_options options = wk_semblance_defaults();
    options.velocities = velocities;
    options.velocity_count = velocity_count;
    return options;
}

static wk_semblance_options random_scan(size_t velocity_count)
{
    static const float etas[] = {0.15F, 0, -0.2F, 1};
    wk_semblance_options options = scan_of(velocity_count);
    options.stretch_mute = (float)random_between(1.1, 3);
    options.step = 1 + random_below(7);
    options.window = random_below(2) * random_below(random_below(4) ? 14 : 200);
    options.window_kind = random_below(2) ? WK_WINDOW_CENTRED : WK_WINDOW_SEISMIC_UNIX;
    options.min_fold = random_below(5);
    options.power = random_below(4) ? 1 : 2;
    options.coherence = random_below(4) ? WK_COHERENCE_SEMBLANCE : WK_COHERENCE_AB;
    if (random_below(4) == 0) {
        options.anis1 = (float)random_between(-2e-13, 1e-13);
        options.anis2 = (float)random_between(0, 1e-6);
    }
    if (random_below(4) == 0) {
        options.etas = etas;
        options.eta_count = 1 + random_below(4);
    }
    return options;
}

static wk_time_axis random_axis(size_t samples)
{
    return (wk_time_axis){samples, random_below(2) ? 0.004 : 0.002,
                          random_below(2) ? 0 : random_between(-0.1, 0.4)};
}

TEST_EACH_ISA(every_length_matches_the_reference)
{
    size_t compared = 0, cells = 0;
    for (size_t samples = 0; samples <= 300; samples += test_is_emulated() ? 7 : 1) {
        wk_gather gather = noise_gather(random_below(36), random_axis(samples), 1000);
        if (random_below(2))
            damage_gather(&gather);
        wk_semblance_options options = random_scan(1 + random_below(samples % 16 ? 3 : 35));
        compared += check_spectrum(&gather, &options);
        cells += spectrum_size(&gather, &options);
    }
    CHECK_THAT(compared > cells * 7 / 10, "only %zu of %zu cells were compared", compared, cells);
}

TEST_EACH_ISA(any_alignment_reads_the_same)
{
    wk_semblance_options options = scan_of(2);
    float data[300], offset = 100, want[2 * 60];
    options.min_fold = 1;
    random_fill_f32(data, 300);
    for (sweep s = sweep_start(sizeof(float)); sweep_next(&s);) {
        wk_gather gather = {data, &offset, 1, 0, {s.count, 0.004, 0}};
        CHECK_OK(wk_semblance_f32(&gather, &options, want, 1));
        size_t bytes = spectrum_size(&gather, &options) * sizeof(float);
        gather.data = memcpy(sweep_array(&s, s.count * sizeof *data), data, s.count * sizeof *data);
        float *got = sweep_array(&s, bytes);
        CHECK_OK(wk_semblance_f32(&gather, &options, got, 1));
        CHECK(memcmp(got, want, bytes) == 0);
    }
}

/* With no moveout every position is a whole sample, give or take the rounding of the start time. */
TEST_EACH_ISA(zero_offsets_stay_inside_their_windows)
{
    for (int round = 0; round < 8; round++) {
        wk_gather gather = noise_gather(4, (wk_time_axis){600, 0.004, random_between(-1, 3)}, 0);
        ((float *)gather.offsets)[1] = 0.5F;
        wk_semblance_options options = scan_of(1);
        CHECK(check_spectrum(&gather, &options) > 110);
    }
}

static void check_batch_bits(const wk_gather *gathers, wk_semblance_options options, size_t count)
{
    size_t size = spectrum_size(gathers, &options);
    options.run.threads = 1 + (int)random_below(4);
    const float *together = spectra_of(gathers, &options, count);
    options.run.threads = 1;
    for (size_t index = 0; index < count; index++)
        CHECK_THAT(memcmp(spectra_of(&gathers[index], &options, 1), together + index * size,
                          size * sizeof(float)) == 0,
                   "gather %zu of %zu differs from its scan alone", index, count);
}

TEST_EACH_ISA(bits_depend_on_neither_threads_nor_batch)
{
    for (int round = 0; round < (test_is_emulated() ? 4 : 24); round++) {
        wk_gather gathers[44];
        size_t count = 14 + random_below(30), traces = random_below(40);
        wk_time_axis axis = random_axis(1 + random_below(300));
        for (size_t index = 0; index < count; index++) {
            gathers[index] = noise_gather(traces, axis, 1000);
            if (random_below(3) == 0)
                damage_gather(&gathers[index]);
            /* Most share the first one's distances, with other signs and in another order. */
            if (index > 0 && random_below(6))
                for (size_t x = 0; x < traces; x++)
                    ((float *)gathers[index].offsets)[x] =
                        -gathers[0].offsets[(x + index) % traces];
            if (random_below(16) == 0)
                gathers[index].axis.t0 += 0.1;
        }
        if (traces)
            trace_of(&gathers[1], 0)[0] = 1e30F;
        check_batch_bits(gathers, random_scan(8 + random_below(round % 4 ? 12 : 70)), count);
    }
}

TEST_EACH_ISA(any_amplitude_scale_gives_the_same_spectrum)
{
    wk_semblance_options options = scan_of(5);
    wk_gather gather = noise_gather(12, (wk_time_axis){200, 0.004, 0}, 800);
    wk_gather scaled = noise_gather(12, gather.axis, 0);
    scaled.offsets = gather.offsets;
    const float *want = spectra_of(&gather, &options, 1);
    static const float scales[] = {1e-38F, 1e-24F, -3, 1e22F, 3e38F};
    for (size_t k = 0; k < 5; k++) {
        for (size_t x = 0; x < gather.traces; x++)
            for (size_t i = 0; i < gather.axis.samples; i++)
                trace_of(&scaled, x)[i] = trace_of(&gather, x)[i] * scales[k];
        const float *got = spectra_of(&scaled, &options, 1);
        for (size_t i = 0; i < spectrum_size(&gather, &options); i++)
            CHECK_NEAR(got[i], want[i], 1e-5);
    }
}

TEST(ab_semblance_finds_an_event_that_changes_polarity)
{
    wk_gather gather = noise_gather(30, (wk_time_axis){400, 0.004, 0}, 0);
    for (size_t x = 0; x < gather.traces; x++) {
        double offset = ((float *)gather.offsets)[x] = 50.0F * (float)x;
        add_wavelet(&gather, x, hypot(1, offset / 2000), 100 * (1 - offset / 725));
    }
    wk_semblance_options options = wk_semblance_defaults();
    options.velocities = (const float[]){2000};
    options.velocity_count = 1;
    CHECK(spectra_of(&gather, &options, 1)[50] < 0.05);
    options.coherence = WK_COHERENCE_AB;
    CHECK(spectra_of(&gather, &options, 1)[50] > 0.9);
}

TEST_EACH_ISA(absurd_moveouts_mute_their_traces)
{
    wk_gather gather = noise_gather(5, (wk_time_axis){100, 0.004, 0}, 3e38);
    wk_semblance_options options = scan_of(2);
    options.velocities = (const float[]){1e-30F, 2000};
    options.stretch_mute = 1e30F;
    options.window = options.min_fold = SIZE_MAX;
    for (int round = 0; round < 2; round++, options.min_fold = 1) {
        const float *got = spectra_of(&gather, &options, 1);
        for (size_t i = 0; i < spectrum_size(&gather, &options); i++)
            CHECK(got[i] == 0);
    }
}

static bool cancel(double fraction, void *context)
{
    (void)fraction;
    (void)context;
    return false;
}

TEST(bad_arguments_are_named)
{
    wk_gather good = noise_gather(3, (wk_time_axis){20, 0.004, 0}, 1000), pair[2];
    wk_semblance_options options;
    float out[16];
#define REFUSES(change, status, words)                                                             \
    options = scan_of(2), pair[0] = pair[1] = good, change,                                        \
    CHECK_FAILS(wk_semblance_f32(pair, &options, out, 2), status, words)
    REFUSES(options.velocities = ((float[]){1500, 0}), WK_ERROR_ARGUMENT, "velocity 1 is 0");
    REFUSES((options.etas = (float[]){NAN}, options.eta_count = 1), WK_ERROR_ARGUMENT, "eta");
    REFUSES(options.stretch_mute = 1, WK_ERROR_ARGUMENT, "stretch mute");
    REFUSES(options.step = 0, WK_ERROR_ARGUMENT, "step");
    REFUSES(options.power = -1, WK_ERROR_ARGUMENT, "power");
    REFUSES(options.anis2 = -1, WK_ERROR_ARGUMENT, "anis2");
    REFUSES(pair[1].axis.dt = 0, WK_ERROR_ARGUMENT, "interval");
    REFUSES(pair[1].axis.t0 = 1e9, WK_ERROR_ARGUMENT, "start time");
    REFUSES(pair[1].axis.samples = 19, WK_ERROR_ARGUMENT, "gather 1 has 19");
    REFUSES(pair[1].stride = 19, WK_ERROR_ARGUMENT, "stride");
    REFUSES(pair[1].offsets = ((float[]){0, NAN, 0}), WK_ERROR_ARGUMENT, "offset of trace 1");
    REFUSES(options.run.progress = cancel, WK_ERROR_CANCELLED, "cancelled");
}
