/* Moves values between the caller's arrays and the sorted form in which they are spread. */
#include "radio/wgrid/cuda/device.h"

/* Zero where the product is not finite, which counts unless the weight is zero. */
GPU_INLINE real2 weighted(const wgrid_arguments *job, real2 value, unsigned index)
{
    real weight = job->weight ? ((const real *)job->weight)[index] : 1;
    real2 product = {value.x * weight, value.y * weight}, zero = {0, 0};
    if (isfinite(product.x) && isfinite(product.y))
        return product;
    if (weight != 0)
        atomicAdd(&job->report->nonfinite_values, 1U);
    return zero;
}

GPU_INLINE double shift_of(const wgrid_arguments *job, unsigned index)
{
    metre_hertz at = coordinates_of(&job->piece, index);
    return wgrid_shift_turns(&job->geometry, at.u, at.v, at.w);
}

/* The caller's complex numbers need be aligned only as their parts are. */

GPU_KERNEL(wgrid_read_values, WGRID_THREADS, wgrid_arguments, job)
{
    const real *parts = (const real *)job.vis_in;
    FOR_EACH_ITEM (unsigned, sorted, job.first, job.end) {
        unsigned index = job.piece.order[sorted];
        real2 value = {parts ? parts[2 * (size_t)index] : 1,
                       parts ? parts[2 * (size_t)index + 1] : 0};
        value = turned(weighted(&job, value, index), shift_of(&job, index));
        value.y *= (real)place_of(&job, index).sign;
        ((real2 *)job.values)[sorted] = value;
    }
}

GPU_KERNEL(wgrid_write_values, WGRID_THREADS, wgrid_arguments, job)
{
    real *parts = (real *)job.vis_out;
    FOR_EACH_ITEM (unsigned, sorted, job.first, job.end) {
        unsigned index = job.piece.order[sorted];
        real2 value = ((const real2 *)job.values)[sorted];
        value.y *= (real)place_of(&job, index).sign;
        value = weighted(&job, turned(value, -shift_of(&job, index)), index);
        parts[2 * (size_t)index] = value.x;
        parts[2 * (size_t)index + 1] = value.y;
    }
}

/* Between the halves of the normal operator, the shifts and signs cancel. */
GPU_KERNEL(wgrid_weigh_values, WGRID_THREADS, wgrid_arguments, job)
{
    real2 *values = (real2 *)job.values;
    FOR_EACH_ITEM (unsigned, sorted, job.first, job.end)
        values[sorted] = weighted(&job, values[sorted], job.piece.order[sorted]);
}
