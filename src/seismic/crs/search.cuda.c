/* Drives a CRS search on the GPU. The line stays on the card, and the results go in pieces. */
#include "gpu/gpu.h"
#include "seismic/crs/crs.h"
#include "seismic/crs/device_search.h"
#include "seismic/gathers.h"

enum { WARP = 32, PAIR_BYTES = 2 * sizeof(float) };

static const float *const *upload_sources(wk_gpu *gpu, const wk_crs_line *line, size_t traces)
{
    const float **sources = wk_alloc(traces, sizeof *sources), **next = sources;
    wk_gpu_note(gpu, sources ? WK_OK : WK_ERROR_MEMORY);
    for (size_t g = 0; sources && g < line->gather_count; g++) {
        wk_gather placed = wk_gather_on_gpu(gpu, &line->gathers[g]);
        for (size_t x = 0; wk_gpu_ok(gpu) && x < placed.traces; x++)
            *next++ = wk_trace(&placed, x);
    }
    const float *const *on_card = wk_gpu_input(gpu, sources, traces * sizeof *sources);
    wk_free(sources);
    return on_card;
}

static crs_arguments prepare_line(wk_gpu *gpu, const wk_crs_line *line, const wk_crs_plan *plan)
{
    crs_arguments job = {plan->problem, upload_sources(gpu, line, plan->trace_count),
                         plan->trace_count, .peak_bits = wk_gpu_zeroed(gpu, sizeof(uint32_t))};
    const float *rows =
        wk_gpu_zeroed(gpu, (plan->trace_count + 1) * job.problem.pitch * sizeof(float));
    job.problem.data = rows ? rows + plan->margin : NULL;
    job.problem.traces = wk_gpu_input(gpu, plan->traces, plan->trace_count * sizeof *plan->traces);
    job.problem.trials =
        wk_gpu_input(gpu, job.problem.trials, job.problem.trial_count * sizeof(wk_crs_surface));
    size_t blocks = wk_divide_up(plan->trace_count * WARP, CRS_BLOCK);
    wk_gpu_launch(gpu, "crs_find_peak_f32", blocks, CRS_BLOCK, &job);
    wk_gpu_launch(gpu, "crs_store_traces_f32", blocks, CRS_BLOCK, &job);
    return job;
}

static void search_piece(wk_gpu *gpu, crs_arguments job, const wk_crs_plan *plan,
                         const wk_crs_state *state, size_t first, size_t count)
{
    size_t skipped = first * job.problem.samples, cells = count * job.problem.samples;
    job.apertures = wk_gpu_input(gpu, plan->apertures + first, count * sizeof *plan->apertures);
    job.aperture_count = count;
    job.neighbours = wk_gpu_scratch(gpu, count * job.widest * sizeof *job.neighbours);
    job.cells = cells;
    job.state = (wk_crs_state){
        wk_gpu_update(gpu, state->surfaces + skipped, cells * sizeof *state->surfaces),
        wk_gpu_update(gpu, state->coherence + skipped, cells * sizeof(float)),
        wk_gpu_update(gpu, state->stack + skipped, cells * sizeof(float)),
        state->wanted ? wk_gpu_input(gpu, state->wanted + skipped, cells * sizeof(bool)) : NULL};
    size_t outputs = cells * job.problem.trial_count;
    job.measures = wk_gpu_scratch(gpu, outputs * PAIR_BYTES);
    wk_gpu_launch(gpu, "crs_list_neighbours_f32", wk_divide_up(count * job.widest, CRS_BLOCK),
                  CRS_BLOCK, &job);
    wk_gpu_launch(gpu, "crs_try_surfaces_f32", wk_divide_up(outputs, CRS_BLOCK), CRS_BLOCK, &job);
    wk_gpu_launch(gpu, "crs_keep_best_f32", wk_divide_up(cells, CRS_BLOCK), CRS_BLOCK, &job);
}

wk_status wk_crs_search_cuda(const wk_crs_line *line, const wk_crs_plan *plan, const wk_run *run,
                             const wk_crs_state *state)
{
    wk_gpu *gpu;
    WK_TRY(wk_gpu_begin(run, &gpu));
    crs_arguments job = prepare_line(gpu, line, plan);
    size_t samples = job.problem.samples, count = line->count;
    for (size_t k = 0; k < count; k++)
        job.widest = WK_MAX(job.widest, plan->apertures[k].end - plan->apertures[k].first);
    size_t copied = wk_gpu_holds(gpu, state->surfaces)
                        ? 0
                        : samples * (sizeof(wk_crs_surface) + PAIR_BYTES + sizeof(bool));
    size_t working = samples * job.problem.trial_count * PAIR_BYTES + sizeof(wk_crs_aperture) +
                     job.widest * sizeof(crs_neighbour);
    size_t step = wk_gpu_piece_size(gpu, count, copied + working, copied);
    for (size_t done = 0; done < count && wk_gpu_next_piece(gpu, done, count); done += step)
        search_piece(gpu, job, plan, state, done, WK_MIN(count - done, step));
    return wk_gpu_end(gpu);
}
