/* CLEAN's inner loop. It works only on the bright parts of the residual, held as short segments of
 * rows, so that the PSF is read with plain vector loads. */
#ifndef WK_RADIO_IMAGING_MINOR_CYCLE_H
#define WK_RADIO_IMAGING_MINOR_CYCLE_H

#include "core/dispatch.h"

enum { WK_SEGMENT = 16 };

typedef struct {
    size_t count;
    int32_t *x, *y; /* Of each segment's first pixel. */
    float *values;  /* [count][WK_SEGMENT] */
    float *allowed; /* The same shape: 1, or 0 with a value of 0 where no component may go. */
} wk_segments;

/* Each row has WK_SEGMENT zeros before it and as many after it. */
typedef struct {
    const float *rows;
    ptrdiff_t width, height;
} wk_padded_psf;

typedef struct {
    /* Subtracts `amount` times the PSF, shifted so that its first pixel lies at (x, y). Returns the
     * place in `values` of the first largest magnitude. Every path gives the same bits, so that
     * unlike machines of a team choose the same components. */
    size_t (*subtract)(const wk_segments *segments, const wk_padded_psf *psf, ptrdiff_t x,
                       ptrdiff_t y, float amount);
} wk_minor_cycle_kernels;

WK_DECLARE_TABLES(wk_minor_cycle_kernels, wk_minor_cycle_f32);

#endif
