#include "fixtures.h"

#include <math.h>

float *new_floats(size_t count)
{
    return guarded_array(count * sizeof(float), AT_PAGE_END);
}

wk_gather noise_gather(size_t traces, wk_time_axis axis, double max_offset)
{
    size_t stride = axis.samples + random_below(2) * random_below(9);
    size_t size = traces ? (traces - 1) * stride + axis.samples : 0;
    float *data = new_floats(size), *offsets = new_floats(traces);
    random_fill_f32(data, size);
    for (size_t trace = 0; trace < traces; trace++)
        offsets[trace] = (float)random_between(-max_offset, max_offset);
    return (wk_gather){data, offsets, traces, stride == axis.samples ? 0 : stride, axis};
}

float *trace_of(const wk_gather *gather, size_t trace)
{
    return (float *)gather->data + trace * (gather->stride ? gather->stride : gather->axis.samples);
}

void damage_gather(const wk_gather *gather)
{
    size_t samples = gather->axis.samples;
    for (size_t trace = 0; samples && trace < gather->traces; trace++) {
        float *data = trace_of(gather, trace);
        size_t muted = random_below(8) ? random_below(samples / 3 + 1) : samples;
        memset(data, 0, muted * sizeof *data);
        size_t gap = random_below(samples);
        memset(data + gap, 0, random_below((samples - gap) / 8 + 1) * sizeof *data);
        data[random_below(samples)] = random_below(2) ? NAN : -INFINITY;
    }
}

double sample_of(const wk_gather *gather, size_t trace, long index)
{
    if (index < 0 || index >= (long)gather->axis.samples)
        return 0;
    float value = trace_of(gather, trace)[index];
    return isfinite(value) ? value : 0;
}

void add_wavelet(const wk_gather *gather, size_t trace, double time, double amplitude)
{
    wk_time_axis axis = gather->axis;
    long first = lround(fmax((time - 0.06 - axis.t0) / axis.dt, 0));
    long end = lround(fmin((time + 0.06 - axis.t0) / axis.dt, (double)axis.samples));
    for (long i = first; i < end; i++) {
        double phase = M_PI * 25 * (axis.t0 + (double)i * axis.dt - time), square = phase * phase;
        trace_of(gather, trace)[i] += (float)(amplitude * (1 - 2 * square) * exp(-square));
    }
}

wk_gather wavelet_noise_gather(size_t traces, wk_time_axis axis, double spacing, double rms)
{
    enum { TAPS = 31 };
    float taps[TAPS] = {0}, energy = 0;
    add_wavelet(&(wk_gather){taps, NULL, 1, 0, {TAPS, axis.dt, 0}}, 0, (TAPS - 1) * axis.dt / 2, 1);
    for (int k = 0; k < TAPS; k++)
        energy += taps[k] * taps[k];
    /* The white noise is uniform, with a variance of 1/3. */
    float gain = (float)rms * sqrtf(3 / energy), *offsets = new_floats(traces);
    float *data = new_floats(traces * axis.samples + TAPS);
    random_fill_f32(data, traces * axis.samples + TAPS);
    for (size_t i = 0; i < traces * axis.samples; i++) {
        float sum = 0;
        for (int k = 0; k < TAPS; k++)
            sum += taps[k] * data[i + k];
        data[i] = gain * sum;
    }
    for (size_t x = 0; x < traces; x++)
        offsets[x] = (float)(100 + spacing * (double)x);
    return (wk_gather){data, offsets, traces, 0, axis};
}
