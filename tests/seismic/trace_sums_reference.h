/* Random shifts, and the check of their sums against the definition. */
#ifndef WK_TESTS_TRACE_SUMS_REFERENCE_H
#define WK_TESTS_TRACE_SUMS_REFERENCE_H

#include "seismic/fixtures.h"

void check_sums(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                const wk_trace_sums *sums, size_t trials);

wk_trace_shift *random_shifts(const wk_masked_traces *traces, size_t outputs, size_t trials,
                              wk_trace_shift *shifts);

#endif
