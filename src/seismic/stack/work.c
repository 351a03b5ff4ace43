/* The options and arrays that whole gathers and running stacks share. */
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "seismic/gathers.h"
#include "seismic/stack/stack.h"

wk_stack_options wk_stack_defaults(void)
{
    return (wk_stack_options){
        .stretch_mute = 1.5F, .mute_taper = 25, .scale_by_stretch = true, .fold_power = 1};
}

wk_status wk_choose_stack_options(const wk_stack_options *given, wk_stack_options *chosen)
{
    *chosen = given ? *given : wk_stack_defaults();
    WK_TRY(wk_check_run(&chosen->run));
    WK_TRY(wk_check_stretch_mute(chosen->stretch_mute));
    if (!(chosen->fold_power >= 0) || !isfinite(chosen->fold_power))
        return wk_fail(WK_ERROR_ARGUMENT, "the fold power is %g; it must be zero or more",
                       chosen->fold_power);
    if (chosen->run.device != WK_DEVICE_CPU)
        return wk_fail(WK_ERROR_UNSUPPORTED, "NMO and stacking run on the CPU only");
    return WK_OK;
}

/* Of floats or 32-bit integers. */
static void *carve_row(wk_arena *arena, size_t samples)
{
    return wk_carve(arena, samples + WK_STACK_PADDING, sizeof(float));
}

wk_stack_bin wk_carve_stack_bin(wk_arena *arena, size_t samples)
{
    wk_stack_bin bin;
    bin.sloth = carve_row(arena, samples);
    bin.sum = carve_row(arena, samples);
    bin.fold = carve_row(arena, samples);
    bin.inversion = wk_carve(arena, 1, sizeof *bin.inversion);
    return bin;
}

wk_stack_work wk_carve_stack_work(wk_arena *arena, size_t samples, const wk_stack_options *options)
{
    wk_stack_work work = {
        .samples = (int)samples, .to = (int)samples, .scale = 1, .options = *options};
    work.time = carve_row(arena, samples);
    work.slopes = carve_row(arena, samples);
    work.steps = carve_row(arena, samples);
    carve_row(arena, 0); /* the zeros before the trace */
    work.trace = carve_row(arena, samples);
    return work;
}

void wk_clear_stack(const wk_stack_work *work)
{
    size_t length = wk_round_up(work->to - work->from, WK_STACK_GRAIN);
    memset(work->bin.sum + work->from, 0, length * sizeof *work->bin.sum);
    memset(work->bin.fold + work->from, 0, length * sizeof *work->bin.fold);
}
