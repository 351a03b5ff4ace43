/* Between the drivers of NMO and stacking and their kernels, which take one trace at a time. */
#ifndef WK_SEISMIC_STACK_INTERNAL_H
#define WK_SEISMIC_STACK_INTERNAL_H

#include <wavekern/seismic/stack.h>

#include "core/dispatch.h"
#include "seismic/arena.h"

enum {
    WK_STACK_GRAIN = 16,                  /* samples in the widest vector */
    WK_STACK_PADDING = 4 * WK_STACK_GRAIN /* after every array, and before a trace's copy */
};

/* What the traces of one gather share. */
typedef struct {
    float *sloth; /* 1 / (v dt)^2 */
    float *sum;
    int32_t *fold;
    int *inversion; /* one number: the sample down to which the velocity never falls */
} wk_stack_bin;

/* One thread's work on a bin. Times are in samples. */
typedef struct {
    int samples;
    int from, to; /* the outputs to make; `from` is a multiple of the grain */
    float scale;  /* of the amplitudes, until a stack is finished */
    wk_stack_options options;
    wk_stack_bin bin;
    int first_late; /* the sample from which lags need a division to keep their precision */
    float *time;
    float *trace;   /* a copy, with zeros on both sides */
    float *slopes;  /* dt / dT, the reciprocal of the stretch */
    int32_t *steps; /* lane plus lag, in fractions of a sample; then the amplitude found there */
} wk_stack_work;

typedef struct {
    float (*choose_scale)(const wk_gather *gather);
    void (*set_times)(wk_stack_work *work, wk_time_axis axis);
    void (*set_sloths)(const wk_stack_work *work, const float *velocities, double dt);
    /* Each takes trace `x` of the gather. The first is for whole traces at a scale of 1. */
    void (*correct)(const wk_stack_work *work, const wk_gather *gather, size_t x, float *corrected);
    void (*add_corrected)(const wk_stack_work *work, const wk_gather *gather, size_t x);
    void (*add_flat)(const wk_stack_work *work, const wk_gather *gather, size_t x);
    void (*finish)(const wk_stack_work *work, float *stack);
} wk_stack_kernels;

WK_DECLARE_TABLES(wk_stack_kernels, wk_stack_kernels_f32);

/* The options, or the defaults for NULL. */
wk_status wk_choose_stack_options(const wk_stack_options *given, wk_stack_options *chosen);

wk_stack_bin wk_carve_stack_bin(wk_arena *arena, size_t samples);

/* For all the samples, and without a bin. */
wk_stack_work wk_carve_stack_work(wk_arena *arena, size_t samples, const wk_stack_options *options);

void wk_clear_stack(const wk_stack_work *work);

#endif
