/* Random scans, and their check against a reference in double. */
#ifndef WK_TESTS_SEMBLANCE_REFERENCE_H
#define WK_TESTS_SEMBLANCE_REFERENCE_H

#include "seismic/fixtures.h"

size_t spectrum_size(const wk_gather *gather, const wk_semblance_options *options);

float *spectra_of(const wk_gather *gathers, const wk_semblance_options *options, size_t count);

/* Returns how many cells were compared. */
size_t check_spectrum(const wk_gather *gather, const wk_semblance_options *options,
                      const float *got);

wk_semblance_options scan_of(size_t velocity_count);

wk_semblance_options random_scan(size_t velocity_count);

wk_time_axis random_axis(size_t samples);

#endif
