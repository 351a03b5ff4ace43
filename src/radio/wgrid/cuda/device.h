/* What the w-gridder's device kernels share. */
#ifndef WK_WGRID_CUDA_DEVICE_H
#define WK_WGRID_CUDA_DEVICE_H

#include "gpu/device.h"
#include "radio/wgrid/cuda/arguments.h"

/* The items from `first` to `end` that fall to this thread, side by side with its block's. */
#define FOR_EACH_ITEM(type, item, first, end)                                                      \
    for (type item = (first) + (type)blockIdx.x * WGRID_BLOCK_ITEMS + threadIdx.x,                 \
              last = WK_MIN(item + WGRID_BLOCK_ITEMS - threadIdx.x, (type)(end));                  \
         item < last; item += WGRID_THREADS)

typedef struct {
    double u, v, w;
} metre_hertz;

GPU_INLINE metre_hertz coordinates_of(const wgrid_piece *piece, unsigned index)
{
    size_t row = index / piece->channels,
           spectrum = piece->spectrum_of ? piece->spectrum_of[row] : 0;
    const double *uvw = piece->uvw + 3 * row;
    double hertz = __ldg(piece->frequency + spectrum * piece->channels + index % piece->channels);
    metre_hertz at = {__ldg(uvw) * hertz, __ldg(uvw + 1) * hertz, __ldg(uvw + 2) * hertz};
    return at;
}

GPU_INLINE wgrid_place place_of(const wgrid_arguments *job, unsigned index)
{
    metre_hertz at = coordinates_of(&job->piece, index);
    return wgrid_locate(&job->geometry, at.u, at.v, at.w);
}

/* z exp(2 pi i turns) */
GPU_INLINE real2 turned(real2 z, double turns)
{
    real sine, cosine;
    BY_PRECISION(sincospif, sincospi)((real)(2 * turns), &sine, &cosine);
    real2 product = {z.x * cosine - z.y * sine, z.x * sine + z.y * cosine};
    return product;
}

#endif
