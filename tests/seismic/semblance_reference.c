#include "seismic/semblance_reference.h"

#include <math.h>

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

size_t spectrum_size(const wk_gather *gather, const wk_semblance_options *options)
{
    return trial_count(options) * wk_semblance_samples(gather->axis.samples, options->step);
}

float *spectra_of(const wk_gather *gathers, const wk_semblance_options *options, size_t count)
{
    float *spectra = new_floats(count * spectrum_size(gathers, options));
    CHECK_OK(wk_semblance_f32(gathers, options, spectra, count));
    return spectra;
}

size_t check_spectrum(const wk_gather *gather, const wk_semblance_options *options,
                      const float *got)
{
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

wk_semblance_options scan_of(size_t velocity_count)
{
    float *velocities = new_floats(velocity_count);
    for (size_t i = 0; i < velocity_count; i++)
        velocities[i] = (float)random_between(1400, 5000);
    wk_semblance_options options = wk_semblance_defaults();
    options.velocities = velocities;
    options.velocity_count = velocity_count;
    return options;
}

wk_semblance_options random_scan(size_t velocity_count)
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

wk_time_axis random_axis(size_t samples)
{
    return (wk_time_axis){samples, random_below(2) ? 0.004 : 0.002,
                          random_below(2) ? 0 : random_between(-0.1, 0.4)};
}
