/* The loops that a user would write. Built with -ffast-math, so that the compiler vectorises both.
 */
#include <complex.h>

#include "grid/workload.h"

void plain_grid(void *workload)
{
    const grid_workload *work = workload;
    size_t width = work->shape.grid_width, support = work->shape.kernel_width;
    for (size_t s = 0; s < work->count; s++) {
        wk_grid_position at = work->positions[s];
        const float complex *kernel =
            (float complex *)work->kernels + at.kernel * support * support;
        float complex *cells = (float complex *)work->grid + at.y * width + at.x;
        float complex value = ((float complex *)work->values)[s];
        for (size_t j = 0; j < support; j++)
            for (size_t i = 0; i < support; i++)
                cells[j * width + i] += value * kernel[j * support + i];
    }
}

void plain_degrid(void *workload)
{
    const grid_workload *work = workload;
    size_t width = work->shape.grid_width, support = work->shape.kernel_width;
    for (size_t s = 0; s < work->count; s++) {
        wk_grid_position at = work->positions[s];
        const float complex *kernel =
            (float complex *)work->kernels + at.kernel * support * support;
        const float complex *cells = (float complex *)work->grid + at.y * width + at.x;
        float complex sum = 0;
        for (size_t j = 0; j < support; j++)
            for (size_t i = 0; i < support; i++)
                sum += cells[j * width + i] * kernel[j * support + i];
        ((float complex *)work->values)[s] = sum;
    }
}
