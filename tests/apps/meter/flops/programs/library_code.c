/* Calls into real libraries within one region. The work does not depend on addresses or on time.
 *     library_code libm | blas | dgemm N | LIBWAVEKERN */
#include <complex.h>
#include <dlfcn.h>
#include <math.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wavekern/region.h>

enum { N = 19, ROW_MAJOR = 101, AS_IS = 111, TRANSPOSED = 112, SKIPPED = 77 };

static alignas(4096) double a[N * N], b[N * N], c[N * N];
static alignas(4096) float a32[N * N], b32[N * N], c32[N * N];

static void *function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_NOW);
    if (!handle)
        exit(SKIPPED);
    return dlsym(handle, name);
}

static void (*dgemm)(int, int, int, int, int, int, double, const double *, int, const double *, int,
                     double, double *, int);
static void (*sgemm)(int, int, int, int, int, int, float, const float *, int, const float *, int,
                     float, float *, int);
static double (*dnrm2)(int, const double *, int);
static void (*kernels[4])(const void *, const void *, void *, size_t);

static void use_libm(void)
{
    for (int i = 0; i < 12; i++) {
        const double x = a[i] * 40;
        c[i] = exp(x) + sin(x * 1e9) + pow(x, b[i]) + erf(x) + cbrt(x) + lgamma(x) +
               creal(cpow(x + I, b[i])) + (double)(sinl(x) * tgammal(b[i]));
        c32[i] = logf(a32[i]) + tanhf(b32[i]) + atan2f(a32[i], b32[i]);
        c32[i] +=
            cabsf(csqrtf(a32[i] + I * b32[i])) + j0f(b32[i]); /* newer libms do those in f64 */
    }
}

static void use_blas(void)
{
    dgemm(ROW_MAJOR, AS_IS, TRANSPOSED, N, N, N, 1.5, a, N, b, N, 0.5, c, N);
    sgemm(ROW_MAJOR, AS_IS, AS_IS, N, N, N, 1.5F, a32, N, b32, N, 0.5F, c32, N);
    c[0] = dnrm2(N * N, a, 1);
}

static void use_wavekern(void)
{
    kernels[0](a, b, c, N * N / 2);
    kernels[1](a, b, c, N * N);
    kernels[2](a32, b32, c32, N * N / 2);
    kernels[3](a32, b32, c32, N * N);
}

static int multiply_large(int n)
{
    double *m = calloc(3 * (size_t)n * n, sizeof *m);
    dgemm(ROW_MAJOR, AS_IS, AS_IS, n, n, n, 1, m, n, m + n * n, n, 0, m + 2 * n * n, n);
    free(m);
    return 0;
}

int main(int argc, char **argv)
{
    void (*work)(void) = use_libm;
    if (strcmp(argv[1], "blas") == 0 || strcmp(argv[1], "dgemm") == 0) {
        dgemm = function("libopenblas.so.0", "cblas_dgemm");
        sgemm = function("libopenblas.so.0", "cblas_sgemm");
        dnrm2 = function("libopenblas.so.0", "cblas_dnrm2");
        work = use_blas;
    } else if (strcmp(argv[1], "libm") != 0) {
        static const char *const names[] = {"wk_div_cf64", "wk_mul_f64", "wk_add_product_cf32",
                                            "wk_div_f32"};
        for (int i = 0; i < 4; i++)
            kernels[i] = function(argv[1], names[i]);
        work = use_wavekern;
    }
    if (argc > 2)
        return multiply_large(atoi(argv[2]));
    for (int i = 0; i < N * N; i++) {
        a32[i] = (float)(a[i] = 1.0 / (i + 2));
        b32[i] = (float)(b[i] = 0.3 + 0.37 * i);
    }
    work(); /* binds symbols and fills pools */
    raise(SIGURG);
    wk_region_begin("work");
    work();
    wk_region_end("work");
    return c[0] == 0 && c32[0] == 0;
}
