/* One-dimensional, unscaled Fourier transforms of contiguous arrays. */
#ifndef WK_FFT_H
#define WK_FFT_H

#include <wavekern/core.h>

typedef enum {
    WK_FFT_FORWARD,         /* n complex to n complex, with exp(-2 pi i j k / n) */
    WK_FFT_BACKWARD,        /* the same with exp(+2 pi i j k / n) */
    WK_FFT_REAL_TO_COMPLEX, /* forward: n real to n / 2 + 1 complex */
    WK_FFT_COMPLEX_TO_REAL  /* backward: n / 2 + 1 complex to n real */
} wk_fft_kind;

typedef struct {
    size_t n;
    int bits; /* of a real number: 32 or 64 */
    wk_fft_kind kind;
    bool measured; /* planning takes about 0.2 s, and the plan may be twice as fast */
} wk_fft_shape;

typedef struct wk_fft wk_fft;

static inline bool wk_fft_is_aligned(const void *array)
{
    return (uintptr_t)array % 16 == 0;
}

/* The plan for a shape. Plans last as long as the process: an equal shape gives the same one. */
wk_status wk_fft_plan(wk_fft_shape shape, const wk_fft **plan);

/* The arrays are aligned and apart, and `in` is left intact. Any number of threads may run one plan
 * at once. */
void wk_fft_run(const wk_fft *plan, const void *in, void *out);

#endif
