/* Between the CPU driver of a velocity scan and its kernels. */
#ifndef WK_SEISMIC_SEMBLANCE_INTERNAL_H
#define WK_SEISMIC_SEMBLANCE_INTERNAL_H

#include <wavekern/seismic/semblance.h>

#include "core/dispatch.h"
#include "seismic/gathers.h"

/* A trial is one eta with one velocity. Velocity varies fastest. */
static inline size_t wk_trial_count(const wk_semblance_options *options)
{
    return options->velocity_count * (options->etas ? options->eta_count : 1);
}

typedef struct {
    const wk_gather *gather;
    const wk_sorted_trace *order; /* of summing, so that the live traces come first */
    float *spectrum;              /* [trials][spectrum samples] */
} wk_scan_member;

/* Some trials of gathers that have the same time axis and distances. */
typedef struct {
    const wk_semblance_options *options;
    const wk_scan_member *members;
    size_t member_count;
    size_t first_trial, end_trial;
} wk_scan;

typedef struct {
    size_t lanes;
    size_t (*workspace_bytes)(const wk_scan *scan);
    void (*run)(const wk_scan *scan, void *workspace);
} wk_scan_kernel;

/* The two give the same bits. The first takes one gather, and has samples in its lanes. The second
 * has gathers in its lanes, and does not compute AB semblance. */
WK_DECLARE_TABLES(wk_scan_kernel, wk_scan_single_f32);
WK_DECLARE_TABLES(wk_scan_kernel, wk_scan_shared_f32);

/* The arguments are valid, and there is at least one gather, trial and sample. */
wk_status wk_semblance_cpu(const wk_gather *gathers, const wk_semblance_options *options,
                           float *spectra, size_t count);
wk_status wk_semblance_cuda(const wk_gather *gathers, const wk_semblance_options *options,
                            float *spectra, size_t count);

#endif
