#include "loops.h"

#include <math.h>
#include <string.h>

#include <wavekern/vector.h>

#include "harness/bench.h"

enum { N = 1024, ORDER = 2000 };

static int dgemm(void)
{
    enum { ROW_MAJOR = 101, AS_IS = 111 };
    void (*multiply)(int, int, int, int, int, int, double, const double *, int, const double *, int,
                     double, double *, int) = bench_peer("libopenblas.so.0", "cblas_dgemm");
    const size_t size = (size_t)ORDER * ORDER;
    double *a = bench_alloc(size, sizeof *a), *c = bench_alloc(size, sizeof *c);
    for (size_t i = 0; i < size; i++)
        a[i] = 1e-6 * (int)i;
    for (int i = 0; multiply && i < 4; i++)
        multiply(ROW_MAJOR, AS_IS, AS_IS, ORDER, ORDER, ORDER, 1, a, ORDER, a, ORDER, 0, c, ORDER);
    return !multiply;
}

/* The tightest of loops, on data in L1, is the hardest case for a counter in the loop. */
__attribute__((noinline)) static void triad(const double *restrict a, const double *restrict b,
                                            double *restrict y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = a[i] + 1.5 * b[i];
}

__attribute__((noinline)) static void scalar_exp(const double *a, const double *b, double *y,
                                                 size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = exp(a[i]) + b[i];
}

#if defined(__AVX2__)
#if defined(__AVX512F__)
#define VECTOR_EXP "_ZGVeN8v_exp"
typedef double vector __attribute__((vector_size(64)));
#else
#define VECTOR_EXP "_ZGVdN4v_exp"
typedef double vector __attribute__((vector_size(32)));
#endif
#else
#define VECTOR_EXP "_ZGVbN2v_exp"
typedef double vector __attribute__((vector_size(16)));
#endif

static vector (*library_exp)(vector);

static void vector_exp(const double *a, const double *b, double *y, size_t n)
{
    for (size_t i = 0; i < n * sizeof *a / sizeof(vector); i++)
        ((vector *)y)[i] = library_exp(((const vector *)a)[i]) + ((const vector *)b)[i];
}

static void complex_product(const double *a, const double *b, double *y, size_t n)
{
    wk_mul_cf64((const wk_cf64 *)a, (const wk_cf64 *)b, (wk_cf64 *)y, n / 2);
}

static int repeat(void (*volatile loop)(const double *, const double *, double *, size_t),
                  long times)
{
    double *a = bench_random_f64(N, -1, 1), *b = bench_random_f64(N, -1, 1);
    double *y = bench_alloc(N, sizeof *y);
    for (long i = 0; i < times; i++)
        loop(a, b, y, N);
    return 0;
}

int run_loop(const char *name)
{
    if (strcmp(name, "dgemm") == 0)
        return dgemm();
    if (strcmp(name, "triad") == 0)
        return repeat(triad, 6000000);
    if (strcmp(name, "complex") == 0)
        return repeat(complex_product, 5000000);
    if (strcmp(name, "scalar-exp") == 0)
        return repeat(scalar_exp, 100000);
    library_exp = bench_peer("libmvec.so.1", VECTOR_EXP);
    return library_exp ? repeat(vector_exp, 500000) : 1;
}
