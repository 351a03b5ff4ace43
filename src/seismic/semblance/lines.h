/* The arguments of the device kernels of a velocity scan. */
#ifndef WK_SEISMIC_SEMBLANCE_LINES_H
#define WK_SEISMIC_SEMBLANCE_LINES_H

#include "seismic/moveout.h"

enum { SCAN_BLOCK = 256, SCAN_VELOCITIES = 8 /* of a thread */ };

typedef struct {
    const float *data;
    size_t stride, first_trace; /* among the piece's traces */
    uint32_t traces;
    float start;
    uint32_t peak_bits; /* the largest amplitude, which the device finds */
} device_gather;

typedef struct __attribute__((aligned(16))) {
    wk_offset_terms terms;
    float trend; /* the distance, scaled to run from 0 to 1 over the gather */
    uint32_t gather;
} device_trace;

typedef struct {
    device_gather *gathers;
    const device_trace *traces;
    size_t trace_count;
    int samples;
    /* [traces][samples] pairs (c, s): from sample k to k + 1 a trace is c + s u, where u runs
     * from 0 to 1 over the whole trace. The last pair is zero. */
    void *lines;

    const float *sloths, *etas; /* 1 / v^2; etas may be NULL */
    unsigned velocity_count, eta_count;
    float mute_factor, min_fold, power;
    int step, before, after, outputs;
    void *unfinished; /* as spectra, pairs: the sums of windows that span two tiles of samples */
    float *spectra;
} scan_arguments;

#endif
