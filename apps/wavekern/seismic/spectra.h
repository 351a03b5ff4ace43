/* Velocity spectra of a whole input, as velan and suvelan write them. */
#ifndef APPS_WAVEKERN_SEISMIC_SPECTRA_H
#define APPS_WAVEKERN_SEISMIC_SPECTRA_H

#include "seismic/velocity_field.h"

enum { MAX_SCAN_VALUES = 100000 };

/* first, first + step, ... */
typedef struct {
    double first, step;
    size_t count;
} scan_range;

typedef struct {
    scan_range velocities, etas; /* no etas: hyperbolas alone */
    wk_semblance_options options;
    bool as_seismic_unix; /* runs of equal cdp, SU's headers, and no advice */
} spectrum_scan;

/* The spectrum of one gather: [etas, or 1][velocities][samples]. */
typedef struct {
    const spectrum_scan *scan;
    const float *values;
    wk_time_axis axis;
} spectrum;

wk_status write_spectra(seismic_input *input, const spectrum_scan *scan, const char *path);

/* Draws the fullest gather beside its spectrum. With a field, adds picks and the flat gather. */
wk_status draw_spectrum(seismic_input *input, const spectrum_scan *scan,
                        const velocity_field *field, const char *path);

/* For draw_spectrum. `batch` holds one gather. */
wk_status draw_analysis(const pipeline_batch *batch, const spectrum *values,
                        const velocity_field *field, const char *source, const char *path);

#endif
