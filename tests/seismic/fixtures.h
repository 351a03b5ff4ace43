/* Gathers for the seismic tests. Their arrays end at a guard page and go when the test ends. */
#ifndef WK_TESTS_SEISMIC_FIXTURES_H
#define WK_TESTS_SEISMIC_FIXTURES_H

#include <wavekern/seismic.h>

#include "harness/harness.h"

float *new_floats(size_t count);

/* White noise at random offsets of either sign, up to `max_offset`. */
wk_gather noise_gather(size_t traces, wk_time_axis axis, double max_offset);

/* Noise of the given RMS with the wavelet's spectrum, at offsets from 100 in even steps. */
wk_gather wavelet_noise_gather(size_t traces, wk_time_axis axis, double spacing, double rms);

/* Zeroes a dead trace, top mutes and gaps, and scatters NaN and infinity. */
void damage_gather(const wk_gather *gather);

float *trace_of(const wk_gather *gather, size_t trace);

/* Zero outside the trace, and in place of NaN and infinity. */
double sample_of(const wk_gather *gather, size_t trace, long index);

/* Adds a 25 Hz Ricker wavelet that peaks at `time`. */
void add_wavelet(const wk_gather *gather, size_t trace, double time, double amplitude);

#endif
