/* The loops over a trace's velocities. In shot order they run for every trace. */
#ifndef WK_SEISMIC_FIELD_H
#define WK_SEISMIC_FIELD_H

#include <wavekern/seismic/velocity.h>

#include "core/dispatch.h"

typedef struct {
    void (*sample)(const wk_velocity_function *function, wk_time_axis axis, float *velocities);
    /* Moves 1 / v^2 a share of the way to the other function's. */
    void (*blend)(const wk_velocity_function *other, float share, wk_time_axis axis,
                  float *velocities);
    bool (*are_positive_and_finite)(const float *velocities, size_t count);
} wk_velocity_kernels;

WK_DECLARE_TABLES(wk_velocity_kernels, wk_velocity_kernels_f32);

#endif
