/* The baseline: suvelan's formula as a plain loop, with its defaults. */
#ifndef WK_BENCH_SEISMIC_PLAIN_SEMBLANCE_H
#define WK_BENCH_SEISMIC_PLAIN_SEMBLANCE_H

#include <wavekern/seismic.h>

void plain_semblance(const wk_gather *gather, const float *velocities, size_t count, float *out);

#endif
