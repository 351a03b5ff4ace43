/* Notices when the best velocities lie at an end of the scan, so that the true ones are beyond. */
#ifndef APPS_WAVEKERN_SEISMIC_SCAN_EDGES_H
#define APPS_WAVEKERN_SEISMIC_SCAN_EDGES_H

#include "seismic/spectra.h"

/* The weight of the evidence at the lowest velocity, at the highest, and in all. */
typedef struct {
    double low, high, total;
} scan_edges;

/* A sample of the gathers tells as much as all of them. */
bool scan_edges_wanted(uint64_t gather_index);

void scan_edges_measure(const wk_gather *gather, const spectrum *panel, scan_edges *edges);
void scan_edges_add(scan_edges *sum, const scan_edges *more);
void scan_edges_report(const scan_edges *edges, scan_range velocities);

#endif
