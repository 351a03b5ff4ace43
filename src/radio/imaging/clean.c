#include "radio/imaging/clean.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "radio/imaging/minor_cycle.h"

/* A major cycle moves the residual a little. A plane whose minor cycle reached a limit is finished
 * if it is still this near, since another major cycle would gain almost nothing. */
static const double THRESHOLD_SLACK = 1.02, AUTO_THRESHOLD_SLACK = 1.1;
/* A normal variable's standard deviation over the median of its magnitude. */
static const double SIGMA_PER_MEDIAN = 1.4826;

enum { FEWEST_SEGMENTS = 1024, MOST_SEGMENTS = 16384, NOISE_SAMPLES = 1 << 18 };
enum { ITERATIONS_PER_REPORT = 1 << 12 };
enum { DROPPED_BITS = 17, MAGNITUDES = 1 << (31 - DROPPED_BITS) };

/* The distance from `centre`, to 1%, that about `share` of the nonzero ones among every stride-th
 * value exceed. */
static float distance_exceeded_by(const float *values, size_t count, size_t stride, float centre,
                                  double share)
{
    uint32_t histogram[MAGNITUDES] = {0}, bits = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i += stride) {
        memcpy(&bits, &(float){fabsf(values[i] - centre)}, sizeof bits);
        histogram[bits >> DROPPED_BITS] += values[i] != 0;
        total += values[i] != 0;
    }
    uint32_t bin = MAGNITUDES - 1;
    for (size_t above = histogram[bin]; bin > 0 && (double)above <= share * (double)total;)
        above += histogram[--bin];
    bits = bin ? bin << DROPPED_BITS | 1 << (DROPPED_BITS - 1) : 0;
    float magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return magnitude;
}

/* From the median deviation, which bright sources hardly move. Short baselines can lift a whole
 * image, so it is taken about the mean. */
static double estimate_noise(const float *image, size_t pixels)
{
    size_t stride = pixels / NOISE_SAMPLES | 1, count = 0;
    double sum = 0;
    for (size_t i = 0; i < pixels; i += stride) {
        sum += image[i];
        count += image[i] != 0;
    }
    float mean = (float)(sum / (double)WK_MAX(count, 1));
    return SIGMA_PER_MEDIAN * distance_exceeded_by(image, pixels, stride, mean, 0.5);
}

static size_t segments_per_row(const wk_clean_plane *plane)
{
    return wk_divide_up(plane->width, WK_SEGMENT);
}

/* Writes each segment's largest magnitude inside the mask, and returns the largest of all. */
static float find_peaks(const wk_clean_plane *plane, const uint8_t *mask, float *peaks)
{
    float highest = 0;
    for (size_t y = 0; y < plane->height; y++) {
        for (size_t x = 0; x < plane->width; x += WK_SEGMENT) {
            size_t first = y * plane->width + x, end = first + WK_MIN(WK_SEGMENT, plane->width - x);
            float peak = 0;
            for (size_t at = first; at < end; at++)
                peak = WK_MAX(peak, !mask || mask[at] ? fabsf(plane->residual[at]) : 0);
            *peaks++ = peak;
            highest = WK_MAX(highest, peak);
        }
    }
    return highest;
}

static void add_segment(const wk_clean_plane *plane, const uint8_t *mask, size_t index,
                        wk_segments *segments)
{
    size_t x = index % segments_per_row(plane) * WK_SEGMENT, y = index / segments_per_row(plane);
    size_t s = segments->count++, at = y * plane->width + x;
    segments->x[s] = (int32_t)x;
    segments->y[s] = (int32_t)y;
    for (size_t i = 0; i < WK_SEGMENT; i++) {
        /* The gridder writes exact zeros beyond the horizon. */
        bool allowed =
            x + i < plane->width && (!mask || mask[at + i]) && plane->residual[at + i] != 0;
        segments->allowed[s * WK_SEGMENT + i] = allowed;
        segments->values[s * WK_SEGMENT + i] = allowed ? plane->residual[at + i] : 0;
    }
}

static size_t count_at_least(const float *peaks, size_t count, float level)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += peaks[i] >= level;
    return found;
}

static void pad_psf(const wk_clean_plane *plane, float *padded)
{
    for (size_t y = 0; y < plane->height; y++)
        memcpy(padded + y * (plane->width + 2 * (size_t)WK_SEGMENT) + WK_SEGMENT,
               plane->psf + y * plane->width, plane->width * sizeof *padded);
}

/* Högbom's iteration on the segments, down to `level`. */
static wk_status iterate(wk_clean_plane *plane, const wk_clean_options *options,
                         const wk_segments *segments, const wk_padded_psf *psf, float level,
                         const wk_run *run)
{
    const wk_minor_cycle_kernels *kernels = WK_TABLE(wk_minor_cycle_f32);
    size_t place = kernels->subtract(segments, psf, 0, 0, 0);
    /* A PSF that is cut off at the edge of the image can make the iteration run away. */
    float ceiling = 1.2F * fabsf(segments->values[place]);
    for (; plane->report->iterations < options->iterations; plane->report->iterations++) {
        float peak = segments->values[place], amount = (float)options->gain * peak;
        if (!(fabsf(peak) >= level && fabsf(peak) <= ceiling))
            break;
        ptrdiff_t x = segments->x[place / WK_SEGMENT] + (ptrdiff_t)(place % WK_SEGMENT),
                  y = segments->y[place / WK_SEGMENT];
        plane->step[y * psf->width + x] += amount;
        place = kernels->subtract(segments, psf, x - psf->width / 2, y - psf->height / 2, amount);
        if (plane->report->iterations % ITERATIONS_PER_REPORT == 0)
            WK_TRY(wk_report(run, 1));
    }
    return WK_OK;
}

static wk_status minor_cycle(wk_clean_plane *plane, const wk_clean_options *options,
                             const float *peaks, float level, const wk_run *run)
{
    size_t total = segments_per_row(plane) * plane->height,
           count = count_at_least(peaks, total, level);
    wk_segments segments = {.x = wk_alloc(count, sizeof(int32_t)),
                            .y = wk_alloc(count, sizeof(int32_t)),
                            .values = wk_alloc(count * WK_SEGMENT, sizeof(float)),
                            .allowed = wk_alloc(count * WK_SEGMENT, sizeof(float))};
    float *padded =
        wk_alloc_zeroed((plane->width + 2 * (size_t)WK_SEGMENT) * plane->height, sizeof *padded);
    wk_status status = WK_ERROR_MEMORY;
    if (segments.x && segments.y && segments.values && segments.allowed && padded) {
        for (size_t i = 0; i < total; i++)
            if (peaks[i] >= level)
                add_segment(plane, options->mask, i, &segments);
        pad_psf(plane, padded);
        memset(plane->step, 0, plane->width * plane->height * sizeof *plane->step);
        status =
            iterate(plane, options, &segments,
                    &(wk_padded_psf){padded, (ptrdiff_t)plane->width, (ptrdiff_t)plane->height},
                    level, run);
    }
    wk_free(segments.x);
    wk_free(segments.y);
    wk_free(segments.values);
    wk_free(segments.allowed);
    wk_free(padded);
    return status;
}

static wk_clean_stop reason_to_stop(const wk_clean_plane *plane, const wk_clean_options *options)
{
    const wk_plane_report *report = plane->report;
    double peak = report->residual_peak,
           noise_limit = options->auto_threshold * report->residual_noise;
    if (options->threshold > 0 &&
        peak <= options->threshold * (plane->reached_limit ? THRESHOLD_SLACK : 1))
        return WK_CLEAN_THRESHOLD;
    if (noise_limit > 0 && peak <= noise_limit * (plane->reached_limit ? AUTO_THRESHOLD_SLACK : 1))
        return WK_CLEAN_AUTO_THRESHOLD;
    if (report->iterations >= options->iterations)
        return WK_CLEAN_ITERATIONS;
    return peak > plane->faintest ? WK_CLEAN_NOT_RUN : WK_CLEAN_CONVERGED;
}

/* How deep this cycle goes: by the major gain, but past no limit, and not so far into the noise
 * that it has many more segments than the iterations that are left can visit. */
static float choose_level(wk_clean_plane *plane, const wk_clean_options *options,
                          const float *peaks, size_t total)
{
    const wk_plane_report *report = plane->report;
    double limit = fmax(options->threshold, options->auto_threshold * report->residual_noise);
    double level =
        fmax(fmax(limit, plane->faintest / 2), (1 - options->major_gain) * report->residual_peak);
    size_t wanted =
        WK_MAX(FEWEST_SEGMENTS, WK_MIN(options->iterations - report->iterations, MOST_SEGMENTS));
    if (count_at_least(peaks, total, (float)level) > wanted) {
        double share = (double)wanted / (double)count_at_least(peaks, total, FLT_TRUE_MIN);
        level = fmax(level, fmin(distance_exceeded_by(peaks, total, 1, 0, share),
                                 0.9 * report->residual_peak));
    }
    plane->reached_limit = level <= limit;
    return (float)level;
}

wk_status wk_clean_propose(wk_clean_plane *plane, const wk_clean_options *options, double accuracy,
                           const wk_run *run)
{
    size_t pixels = plane->width * plane->height, total = segments_per_row(plane) * plane->height;
    float *peaks = wk_alloc(total, sizeof *peaks);
    if (!peaks)
        return WK_ERROR_MEMORY;
    wk_plane_report *report = plane->report;
    report->residual_peak = find_peaks(plane, options->mask, peaks);
    report->residual_noise = estimate_noise(plane->residual, pixels);
    if (report->major_cycles == 0)
        plane->faintest = fmax(0.1 * accuracy * report->residual_peak, FLT_MIN);
    report->stop = reason_to_stop(plane, options);
    wk_status status = WK_OK;
    if (report->stop == WK_CLEAN_NOT_RUN)
        status =
            minor_cycle(plane, options, peaks, choose_level(plane, options, peaks, total), run);
    wk_free(peaks);
    return status;
}

/* Taking the share t of the step changes the misfit to the visibilities by
 * t^2 step.response - 2 t step.residual. Where the whole step would raise it, because the PSF was
 * a poor guide, the best share is taken instead. So CLEAN cannot diverge. */
void wk_clean_accept(wk_clean_plane *plane)
{
    size_t pixels = plane->width * plane->height;
    double gain = 0, cost = 0;
    for (size_t i = 0; i < pixels; i++) {
        if (plane->step[i] != 0) {
            gain += (double)plane->step[i] * plane->residual[i];
            cost += (double)plane->step[i] * plane->response[i];
        }
    }
    plane->report->major_cycles++;
    if (!(gain > 0)) {
        plane->faintest = INFINITY;
        return;
    }
    float share = cost < 2 * gain ? 1 : (float)(gain / cost);
    double flux = 0;
#pragma omp simd reduction(+ : flux)
    for (size_t i = 0; i < pixels; i++) {
        plane->model[i] += share * plane->step[i];
        plane->residual[i] -= share * plane->response[i];
        flux += plane->model[i];
    }
    plane->report->model_flux = flux;
}
