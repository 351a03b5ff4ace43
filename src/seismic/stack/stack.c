#include "seismic/stack/stack.h"

#include <math.h>

#include "core/parallel.h"
#include "seismic/gathers.h"

enum { SAMPLES_PER_THREAD = 100000 }; /* about 40 microseconds of work */

wk_stack_options wk_stack_defaults(void)
{
    return (wk_stack_options){
        .stretch_mute = 1.5F, .mute_taper = 25, .scale_by_stretch = true, .fold_power = 1};
}

typedef struct {
    const wk_gather *gathers;
    const float *velocities; /* NULL for a plain stack */
    wk_stack_options options;
    wk_gather_kernel *kernel;
    bool keeps_traces;
    float *output;
    size_t *first_row; /* of each gather's output */
    char *workspaces;
    size_t workspace_bytes;
} stack_job;

static wk_status check_options(const wk_stack_options *options)
{
    WK_TRY(wk_check_run(&options->run));
    WK_TRY(wk_check_stretch_mute(options->stretch_mute));
    if (!(options->fold_power >= 0) || !isfinite(options->fold_power))
        return wk_fail(WK_ERROR_ARGUMENT, "the fold power is %g; it must be zero or more",
                       options->fold_power);
    if (options->run.device != WK_DEVICE_CPU)
        return wk_fail(WK_ERROR_UNSUPPORTED, "NMO and stacking run on the CPU only");
    return WK_OK;
}

static wk_status check_moveout(const wk_gather *gathers, const float *velocities, size_t count)
{
    WK_TRY(wk_check_gathers(gathers, count));
    return wk_check_velocities(velocities, count ? count * gathers[0].axis.samples : 0);
}

static void process_gather(void *context, size_t index, int thread)
{
    const stack_job *job = context;
    size_t samples = job->gathers[index].axis.samples;
    job->kernel(&job->gathers[index], job->velocities ? job->velocities + index * samples : NULL,
                &job->options, job->output + job->first_row[index] * samples,
                job->workspaces + thread * job->workspace_bytes);
}

static wk_status run_job(stack_job job, const wk_stack_options *options, size_t count)
{
    job.options = options ? *options : wk_stack_defaults();
    WK_TRY(check_options(&job.options));
    size_t samples = count ? job.gathers[0].axis.samples : 0, traces = 0;
    if (samples == 0)
        return WK_OK;
    job.first_row = wk_alloc(count, sizeof *job.first_row);
    if (!job.first_row)
        return WK_ERROR_MEMORY;
    for (size_t index = 0; index < count; traces += job.gathers[index++].traces)
        job.first_row[index] = job.keeps_traces ? traces : index;

    const wk_run *run = &job.options.run;
    int threads = wk_threads_for(run, WK_MIN(count, traces * samples / SAMPLES_PER_THREAD));
    job.workspace_bytes = WK_TABLE(wk_stack_kernels_f32)->workspace_bytes(samples);
    job.workspaces = wk_alloc(threads, job.workspace_bytes);
    wk_status status =
        job.workspaces ? wk_run_tasks(run, threads, count, process_gather, &job) : WK_ERROR_MEMORY;
    wk_free(job.workspaces);
    wk_free(job.first_row);
    return status;
}

wk_status wk_nmo_f32(const wk_gather *gathers, const float *velocities,
                     const wk_stack_options *options, float *corrected, size_t count)
{
    WK_TRY(check_moveout(gathers, velocities, count));
    stack_job job = {gathers, velocities, .kernel = WK_TABLE(wk_stack_kernels_f32)->nmo,
                     .keeps_traces = true, .output = corrected};
    return run_job(job, options, count);
}

wk_status wk_stack_f32(const wk_gather *gathers, const wk_stack_options *options, float *stacks,
                       size_t count)
{
    WK_TRY(wk_check_gather_samples(gathers, count));
    stack_job job = {gathers, .kernel = WK_TABLE(wk_stack_kernels_f32)->stack, .output = stacks};
    return run_job(job, options, count);
}

wk_status wk_nmo_stack_f32(const wk_gather *gathers, const float *velocities,
                           const wk_stack_options *options, float *stacks, size_t count)
{
    WK_TRY(check_moveout(gathers, velocities, count));
    stack_job job = {gathers, velocities, .kernel = WK_TABLE(wk_stack_kernels_f32)->nmo_stack,
                     .output = stacks};
    return run_job(job, options, count);
}
