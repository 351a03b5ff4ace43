/* The test that keeps a trace's live range inside the arrays, for host and device. */
#ifndef WK_SEISMIC_SHIFTS_H
#define WK_SEISMIC_SHIFTS_H

#include <wavekern/seismic/trace_sums.h>

#include "core/common.h"

typedef enum {
    SHIFT_FITS,
    SHIFT_LEAVES_OUTPUT,
    SHIFT_LEAVES_TRACE,
    SHIFT_BAD_FRACTION
} shift_fault;

WK_SHARED shift_fault fault_of_shift(wk_trace_shift shift, int64_t inputs, int64_t outputs)
{
    if (shift.end <= shift.first)
        return SHIFT_FITS;
    if (shift.first < 0 || shift.end > outputs)
        return SHIFT_LEAVES_OUTPUT;
    if ((int64_t)shift.first + shift.shift < 0 || (int64_t)shift.end + shift.shift >= inputs)
        return SHIFT_LEAVES_TRACE;
    return shift.fraction >= 0 && shift.fraction <= 1 ? SHIFT_FITS : SHIFT_BAD_FRACTION;
}

#endif
