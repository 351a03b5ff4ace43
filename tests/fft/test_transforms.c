#include <complex.h>
#include <math.h>

#include "fft/fft.h"
#include "harness/harness.h"

enum { LONGEST = 96 };

static double get(const void *array, int bits, size_t i)
{
    return bits == 32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

static void put(void *array, int bits, size_t i, double x)
{
    if (bits == 32)
        ((float *)array)[i] = (float)x;
    else
        ((double *)array)[i] = x;
}

/* Element j of the whole complex sequence that the input stands for. */
static double complex input_at(wk_fft_shape shape, const void *in, size_t j)
{
    if (shape.kind == WK_FFT_REAL_TO_COMPLEX)
        return get(in, shape.bits, j);
    bool mirrored = shape.kind == WK_FFT_COMPLEX_TO_REAL && j > shape.n / 2;
    size_t at = mirrored ? shape.n - j : j;
    double complex x = get(in, shape.bits, 2 * at) + I * get(in, shape.bits, 2 * at + 1);
    return mirrored ? conj(x) : x;
}

static void check_against_sum(wk_fft_shape shape, const void *in, const void *out)
{
    bool forward = shape.kind == WK_FFT_FORWARD || shape.kind == WK_FFT_REAL_TO_COMPLEX;
    size_t outputs = shape.kind == WK_FFT_REAL_TO_COMPLEX ? shape.n / 2 + 1 : shape.n;
    double tolerance = shape.bits == 32 ? 2e-5 : 1e-12;
    for (size_t k = 0; k < outputs; k++) {
        double complex sum = 0;
        for (size_t j = 0; j < shape.n; j++)
            sum += input_at(shape, in, j) *
                   cexp((forward ? -2 : 2) * M_PI * I * (j * k % shape.n) / shape.n);
        if (shape.kind == WK_FFT_COMPLEX_TO_REAL) {
            CHECK_NEAR(get(out, shape.bits, k), creal(sum), tolerance);
        } else {
            CHECK_NEAR(get(out, shape.bits, 2 * k), creal(sum), tolerance);
            CHECK_NEAR(get(out, shape.bits, 2 * k + 1), cimag(sum), tolerance);
        }
    }
}

static void check_shape(wk_fft_shape shape)
{
    size_t bytes = (shape.n + 1) * shape.bits / 4;
    char *in = guarded_array(bytes, 16), *out = guarded_array(bytes, 16);
    _Alignas(double) char original[(LONGEST + 1) * sizeof(double complex)];
    CHECK(wk_fft_is_aligned(in) && !wk_fft_is_aligned(in + 8));
    for (size_t i = 0; i < 2 * shape.n + 2; i++)
        put(in, shape.bits, i, random_between(-1, 1));
    memcpy(original, in, bytes);

    const wk_fft *plan, *again;
    CHECK_OK(wk_fft_plan(shape, &plan));
    CHECK_OK(wk_fft_plan(shape, &again));
    CHECK(plan == again);
    wk_fft_run(plan, in, out);
    check_against_sum(shape, original, out);
    CHECK(!memcmp(original, in, bytes));
}

TEST(every_shape_matches_the_direct_sum)
{
    const size_t lengths[] = {1, 2, 37, LONGEST};
    for (size_t i = 0; i < 4; i++)
        for (wk_fft_kind kind = WK_FFT_FORWARD; kind <= WK_FFT_COMPLEX_TO_REAL; kind++)
            for (int bits = 32; bits <= 64; bits *= 2)
                check_shape((wk_fft_shape){lengths[i], bits, kind, false});
}

TEST(a_measured_plan_matches_too)
{
    check_shape((wk_fft_shape){.n = 16, .bits = 32, .kind = WK_FFT_FORWARD, .measured = true});
    check_shape((wk_fft_shape){.n = 16, .bits = 64, .kind = WK_FFT_BACKWARD, .measured = true});
}

TEST(a_long_transform_turns_an_impulse_into_a_tone_and_leaves_it_intact)
{
    const size_t n = 1 << 17;
    float complex *in = memset(guarded_array(n * 8, 0), 0, n * 8), *out = guarded_array(n * 8, 0);
    const wk_fft *plan;
    in[3] = 1;
    CHECK_OK(wk_fft_plan((wk_fft_shape){.n = n, .bits = 32, .kind = WK_FFT_FORWARD}, &plan));
    wk_fft_run(plan, in, out);
    for (size_t k = 0; k < n; k += k < 5 ? 1 : 101)
        CHECK(in[k] == (k == 3) &&
              cabs(out[k] - cexp(-2 * M_PI * I * 3 * (double)k / (double)n)) < 1e-6);
}

TEST(an_empty_transform_is_refused)
{
    const wk_fft *plan;
    CHECK_FAILS(wk_fft_plan((wk_fft_shape){.bits = 32}, &plan), WK_ERROR_ARGUMENT, "0 points");
}
