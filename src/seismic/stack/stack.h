/* Between the driver of NMO and stacking and its kernels. */
#ifndef WK_SEISMIC_STACK_INTERNAL_H
#define WK_SEISMIC_STACK_INTERNAL_H

#include <wavekern/seismic/stack.h>

#include "core/dispatch.h"

/* velocities and output are this gather's own. */
typedef void wk_gather_kernel(const wk_gather *gather, const float *velocities,
                              const wk_stack_options *options, float *output, void *workspace);

typedef struct {
    size_t (*workspace_bytes)(size_t samples);
    wk_gather_kernel *nmo, *stack, *nmo_stack;
} wk_stack_kernels;

WK_DECLARE_TABLES(wk_stack_kernels, wk_stack_kernels_f32);

#endif
