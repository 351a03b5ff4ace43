/* Normal-moveout correction and stacking, as Seismic Unix's sunmo and sustack define them. */
#ifndef WAVEKERN_SEISMIC_STACK_H
#define WAVEKERN_SEISMIC_STACK_H

#include <wavekern/seismic/gather.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    wk_run run;
    float stretch_mute;    /* mutes down to the first sample stretched no more than this; 1.5 */
    size_t mute_taper;     /* samples in the linear ramp below the mute; default 25 */
    bool scale_by_stretch; /* divides amplitudes by the stretch; default true */
    float fold_power;      /* a stack is divided by its live fold to this power; default 1 */
} wk_stack_options;

WK_API wk_stack_options wk_stack_defaults(void);

/* Flattens each gather with eight-point sinc interpolation. velocities is [count][samples]: the
   RMS velocity at each sample of each gather. corrected receives all traces of all gathers in
   their given order, [traces][samples]; it may be the gathers' own array if that is laid out so.
   In this header, NULL options mean the defaults. */
WK_API wk_status wk_nmo_f32(const wk_gather *gathers, const float *velocities,
                            const wk_stack_options *options, float *corrected, size_t count);

/* Stacks gathers that are already flat into stacks, [count][samples]. Offsets are not read. */
WK_API wk_status wk_stack_f32(const wk_gather *gathers, const wk_stack_options *options,
                              float *stacks, size_t count);

/* Both steps in one pass, with the same bits, and without storing the corrected traces. */
WK_API wk_status wk_nmo_stack_f32(const wk_gather *gathers, const float *velocities,
                                  const wk_stack_options *options, float *stacks, size_t count);

#ifdef __cplusplus
}
#endif

#endif
