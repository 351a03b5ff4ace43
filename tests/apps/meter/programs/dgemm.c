/* Multiplies matrices as many times as its argument says, and prints the seconds that this took. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *);

enum { N = 800 };
static double a[N * N], b[N * N], c[N * N];

int main(int argc, char **argv)
{
    const int n = N;
    const double one = 1;
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long i = strtol(argv[argc - 1], NULL, 10); i > 0; i--)
        dgemm_("N", "N", &n, &n, &n, &one, a, &n, b, &n, &one, c, &n); /* dgemm */
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n",
           (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec));
    return 0;
}
