/* A counting sort into bins. Afterwards bin b holds the visibilities from edge b to edge b + 1. */
#include "radio/wgrid/cuda/device.h"

/* NULL for a visibility that is left out. */
GPU_INLINE uint32_t *counter_of(const wgrid_arguments *job, unsigned index)
{
    const wgrid_piece *piece = &job->piece;
    if ((piece->mask && !piece->mask[index]) || isnan(coordinates_of(piece, index).u))
        return NULL;
    wgrid_place at = place_of(job, index);
    unsigned row = (unsigned)at.w / piece->thickness * piece->down + (unsigned)at.v / piece->side;
    return piece->bin_edges + 1 + (size_t)row * piece->across + (unsigned)at.u / piece->side;
}

GPU_KERNEL(wgrid_count_bins, WGRID_THREADS, wgrid_arguments, job)
{
    FOR_EACH_ITEM (unsigned, index, 0, job.piece.count) {
        uint32_t *counter = counter_of(&job, index);
        if (counter && atomicAdd(counter, 1U) == job.piece.crowd)
            atomicMax(&job.report->crowded, 1U);
    }
}

GPU_KERNEL(wgrid_fill_bins, WGRID_THREADS, wgrid_arguments, job)
{
    FOR_EACH_ITEM (unsigned, index, 0, job.piece.count) {
        uint32_t *counter = counter_of(&job, index);
        if (counter)
            job.piece.order[atomicAdd(counter, 1U)] = index;
    }
}

GPU_KERNEL(wgrid_find_slab_edges, WGRID_THREADS, wgrid_arguments, job)
{
    const wgrid_piece *piece = &job.piece;
    FOR_EACH_ITEM (size_t, slab, 0, piece->slabs + 1)
        piece->slab_edges[slab] = piece->bin_edges[slab * piece->down * piece->across];
}
