#include "fft/fft.h"

#include <fftw3.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>

#include "core/common.h"

struct wk_fft {
    wk_fft_shape shape;
    void *fftw;
    const wk_fft *next;
};

static pthread_mutex_t plans_lock = PTHREAD_MUTEX_INITIALIZER;
static const wk_fft *known_plans;

/* The planner is shared with the program and with our other library, so FFTW must lock it. */
__attribute__((constructor)) static void make_planner_thread_safe(void)
{
    fftwf_make_planner_thread_safe();
    fftw_make_planner_thread_safe();
}

static bool same_shape(wk_fft_shape a, wk_fft_shape b)
{
    return a.n == b.n && a.bits == b.bits && a.kind == b.kind && a.measured == b.measured;
}

/* For a long power of two, FFTW guesses a plan that is up to twice as fast if it works in place. */
static bool runs_in_place(wk_fft_shape shape)
{
    bool is_complex = shape.kind == WK_FFT_FORWARD || shape.kind == WK_FFT_BACKWARD;
    return is_complex && !shape.measured && shape.n >= 1 << 17 && (shape.n & (shape.n - 1)) == 0;
}

static void *plan_with_fftw(wk_fft_shape shape, void *in, void *out)
{
    unsigned flags = (shape.measured ? FFTW_MEASURE : FFTW_ESTIMATE) | FFTW_PRESERVE_INPUT;
    int n = (int)shape.n, sign = shape.kind == WK_FFT_FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
    bool single = shape.bits == 32;
    switch (shape.kind) {
    case WK_FFT_REAL_TO_COMPLEX:
        return single ? (void *)fftwf_plan_dft_r2c_1d(n, in, out, flags)
                      : (void *)fftw_plan_dft_r2c_1d(n, in, out, flags);
    case WK_FFT_COMPLEX_TO_REAL:
        return single ? (void *)fftwf_plan_dft_c2r_1d(n, in, out, flags)
                      : (void *)fftw_plan_dft_c2r_1d(n, in, out, flags);
    default:
        return single ? (void *)fftwf_plan_dft_1d(n, in, out, sign, flags)
                      : (void *)fftw_plan_dft_1d(n, in, out, sign, flags);
    }
}

static wk_status find_or_add(wk_fft_shape shape, const wk_fft **plan)
{
    for (*plan = known_plans; *plan; *plan = (*plan)->next)
        if (same_shape((*plan)->shape, shape))
            return WK_OK;
    /* Only measuring touches the arrays; an estimate looks at their addresses alone. */
    size_t bytes = wk_round_up(shape.measured ? (shape.n + 1) * shape.bits / 4 : 1, 64);
    char *arrays = wk_alloc(2, bytes);
    wk_fft *added = arrays ? wk_alloc(1, sizeof *added) : NULL;
    if (added)
        *added =
            (wk_fft){shape, plan_with_fftw(shape, arrays, arrays + !runs_in_place(shape) * bytes),
                     known_plans};
    wk_free(arrays);
    if (!added)
        return WK_ERROR_MEMORY;
    if (!added->fftw) {
        wk_free(added);
        return wk_fail(WK_ERROR_UNSUPPORTED, "FFTW has no plan for %zu points", shape.n);
    }
    *plan = known_plans = added;
    return WK_OK;
}

wk_status wk_fft_plan(wk_fft_shape shape, const wk_fft **plan)
{
    *plan = NULL;
    if (shape.n < 1 || shape.n > INT_MAX)
        return wk_fail(WK_ERROR_ARGUMENT, "a transform of %zu points; it must have from 1 to %d",
                       shape.n, INT_MAX);
    pthread_mutex_lock(&plans_lock);
    wk_status status = find_or_add(shape, plan);
    pthread_mutex_unlock(&plans_lock);
    return status;
}

void wk_fft_run(const wk_fft *plan, const void *in, void *out)
{
    void *input = runs_in_place(plan->shape) ? memcpy(out, in, plan->shape.n * plan->shape.bits / 4)
                                             : (void *)in;
    bool single = plan->shape.bits == 32;
    switch (plan->shape.kind) {
    case WK_FFT_REAL_TO_COMPLEX:
        single ? fftwf_execute_dft_r2c(plan->fftw, input, out)
               : fftw_execute_dft_r2c(plan->fftw, input, out);
        break;
    case WK_FFT_COMPLEX_TO_REAL:
        single ? fftwf_execute_dft_c2r(plan->fftw, input, out)
               : fftw_execute_dft_c2r(plan->fftw, input, out);
        break;
    default:
        single ? fftwf_execute_dft(plan->fftw, input, out)
               : fftw_execute_dft(plan->fftw, input, out);
    }
}
