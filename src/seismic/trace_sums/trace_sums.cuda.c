/* Drives the trace sums on the GPU. The traces stay on the card while the trials pass in pieces.
 * Traces that do not all fit there take several passes. */
#include "seismic/trace_sums/trace_sums.h"
#include "gpu/gpu.h"
#include "seismic/trace_sums/staging.h"

static size_t blocks_for(size_t threads)
{
    return wk_divide_up(threads, SUM_THREADS);
}

static wk_status check_device_shifts(wk_gpu *gpu, sum_arguments all)
{
    all.first_fault = wk_gpu_start_search(gpu);
    wk_gpu_launch(gpu, "trace_sums_find_fault_f32", blocks_for(all.trials * all.shifts_per_trial),
                  SUM_THREADS, &all);
    size_t index;
    wk_trace_shift shift;
    if (wk_gpu_found(gpu, all.first_fault, all.shifts, sizeof shift, &index, &shift))
        return wk_check_shift(shift, index, &all.traces, &all.sums);
    return WK_OK;
}

static void launch_piece(wk_gpu *gpu, sum_arguments piece, const sum_arguments *all,
                         size_t first_trace, size_t done)
{
    size_t groups = wk_divide_up(piece.trials, SUM_TRIALS), ranges = groups * piece.traces.traces;
    piece.shifts = wk_gpu_input(gpu, all->shifts + done * all->shifts_per_trial,
                                piece.trials * all->shifts_per_trial * sizeof *all->shifts);
    piece.ranges = wk_gpu_scratch(gpu, ranges * sizeof *piece.ranges);
    float **outputs[] = {&piece.sums.sum, &piece.sums.energy, &piece.sums.use, &piece.sums.count};
    for (size_t i = 0; i < WK_LENGTH(outputs); i++)
        *outputs[i] = (piece.adds ? wk_gpu_update : wk_gpu_output)(
            gpu, *outputs[i] + done * all->sums.samples,
            piece.trials * all->sums.samples * sizeof(float));
    if (!wk_gpu_ok(gpu))
        return;
    piece.shifts += first_trace;
    wk_gpu_launch(gpu, "trace_sums_find_ranges_f32", blocks_for(ranges), SUM_THREADS, &piece);
    wk_gpu_launch(gpu, "trace_sums_f32", groups * wk_divide_up(all->sums.samples, SUM_TILE),
                  SUM_THREADS, &piece);
}

static wk_status run_pass(const wk_run *run, const sum_arguments *all, size_t first_trace,
                          size_t traces)
{
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(run, &gpu));
    sum_arguments piece = *all;
    size_t skipped = first_trace * all->traces.samples,
           bytes = traces * all->traces.samples * sizeof(float);
    piece.traces.traces = traces;
    piece.traces.amplitudes = wk_gpu_input(gpu, all->traces.amplitudes + skipped, bytes);
    piece.traces.use = wk_gpu_input(gpu, all->traces.use + skipped, bytes);
    piece.adds = first_trace > 0;

    const float *outputs[] = {all->sums.sum, all->sums.energy, all->sums.use, all->sums.count};
    size_t copied =
        wk_gpu_holds(gpu, all->shifts) ? 0 : all->shifts_per_trial * sizeof *all->shifts;
    for (size_t i = 0; i < WK_LENGTH(outputs); i++)
        copied += wk_gpu_holds(gpu, outputs[i]) ? 0 : all->sums.samples * sizeof(float);
    size_t step =
        wk_gpu_piece_size(gpu, all->trials, copied + traces * sizeof(shift_range), copied);
    for (size_t done = 0; done < all->trials && wk_gpu_next_piece(gpu, done, all->trials);
         done += step) {
        piece.trials = WK_MIN(all->trials - done, step);
        launch_piece(gpu, piece, all, first_trace, done);
    }
    return wk_gpu_end(gpu);
}

wk_status wk_trace_sums_cuda(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                             const wk_run *run, const wk_trace_sums *sums, size_t trials)
{
    sum_arguments all = {.traces = *traces,
                         .shifts = shifts,
                         .shifts_per_trial = traces->traces,
                         .trials = trials,
                         .sums = *sums};
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(run, &gpu));
    wk_gpu_note(gpu, wk_gpu_holds(gpu, shifts) ? check_device_shifts(gpu, all)
                                               : wk_check_shifts(traces, shifts, sums, trials));
    size_t step = traces->traces;
    if (traces->samples > 0 &&
        !(wk_gpu_holds(gpu, traces->amplitudes) && wk_gpu_holds(gpu, traces->use)))
        step = WK_MAX(wk_gpu_room(gpu) / 2 / (2 * traces->samples * sizeof(float)), 1);
    WK_TRY(wk_gpu_end(gpu));

    size_t done = 0;
    do /* with no traces, one pass still clears the sums */
        WK_TRY(run_pass(run, &all, done, WK_MIN(traces->traces - done, step)));
    while ((done += step) < traces->traces);
    return WK_OK;
}
