/* Watches the clock under a 40 KB frame, and prints the median length in microseconds of the times
 * that it was kept from running. Under a sampler most of those are samples, and unlike a run time
 * the median is hardly moved by other work on the machine. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PAUSES = 400, FRAME_BYTES = 40 << 10 };

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void)
{
    double pauses[FRAME_BYTES / sizeof(double)] = {0}, last = microseconds();
    for (int count = 0; count < PAUSES;) {
        const double now = microseconds();
        if (now - last > 2)
            pauses[count++] = now - last;
        last = now;
    }
    qsort(pauses, PAUSES, sizeof *pauses, compare);
    printf("%f\n", pauses[PAUSES / 2]);
    return 0;
}
