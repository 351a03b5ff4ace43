/* The 240-byte trace header. */
#ifndef WK_IO_SEISMIC_HEADER_H
#define WK_IO_SEISMIC_HEADER_H

#include <wavekern/seismic_io.h>

/* Reverses the bytes of every field. SEG-Y and SU divide the last 60 bytes differently. */
void wk_swap_header(uint8_t *header, wk_container container);

/* SEG-Y's scalars multiply if positive, divide if negative, and mean 1 if zero. */
static inline double wk_apply_scalar(double value, int scalar)
{
    return scalar < 0 ? value / -scalar : scalar > 0 ? value * scalar : value;
}

/* The header's time scalar, or 1 where its place holds something else. */
int wk_time_scalar(const wk_trace *trace, wk_container container);

/* Makes the header state trace->start_time. */
void wk_store_start_time(wk_trace *trace, wk_container container);

#endif
