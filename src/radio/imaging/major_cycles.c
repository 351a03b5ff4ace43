/* CLEAN's outer loop: all planes propose components, and one pass over the data subtracts them. */
#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "radio/imaging/job.h"

static bool is_cleaning(const wk_image_job *job, size_t plane)
{
    const wk_plane_report *report = &job->result->planes[plane];
    return report->weight_sum > 0 && report->stop == WK_CLEAN_NOT_RUN;
}

static wk_status add_response(wk_image_job *job, size_t plane, const wk_band_samples *band,
                              size_t stokes)
{
    if (!is_cleaning(job, plane))
        return WK_OK;
    const wk_gridder *gridder = NULL;
    WK_TRY(wk_job_gridder(job, plane, &gridder));
    const wk_clean_plane *cleaning = &job->cleaning[plane];
    WK_TRY(wk_gridder_normal(gridder, cleaning->step, band->weights[stokes],
                             wk_job_target(job, plane, cleaning->response)));
    wk_job_add_target(job, plane, cleaning->response);
    return WK_OK;
}

/* Until the end, the restored images hold the steps. */
static wk_status start_cleaning(wk_image_job *job)
{
    wk_image_result *result = job->result;
    size_t count = job->planes * job->pixels;
    result->model = wk_alloc_zeroed(count, sizeof(float));
    result->residual = wk_alloc(count, sizeof(float));
    result->restored = wk_alloc(count, sizeof(float));
    job->cleaning = wk_alloc_zeroed(job->planes, sizeof *job->cleaning);
    if (!result->model || !result->residual || !result->restored || !job->cleaning)
        return WK_ERROR_MEMORY;
    memcpy(result->residual, result->dirty, count * sizeof(float));
    for (size_t plane = 0, at = 0; plane < job->planes; plane++, at += job->pixels) {
        job->cleaning[plane] = (wk_clean_plane){.width = result->grid.width,
                                                .height = result->grid.height,
                                                .psf = result->psf + at,
                                                .model = result->model + at,
                                                .residual = result->residual + at,
                                                .step = result->restored + at,
                                                .response = wk_alloc(job->pixels, sizeof(float)),
                                                .report = &result->planes[plane]};
        if (!job->cleaning[plane].response)
            return WK_ERROR_MEMORY;
    }
    return WK_OK;
}

/* Counts the planes that go on, and gives the share of its iterations that the slowest has used. */
static wk_status run_minor_cycles(wk_image_job *job, size_t *active, double *done)
{
    const wk_image_options *options = job->options;
    *active = 0;
    *done = 1;
    for (size_t plane = 0; plane < job->planes; plane++) {
        wk_clean_plane *cleaning = &job->cleaning[plane];
        if (is_cleaning(job, plane))
            WK_TRY(wk_clean_propose(cleaning, &options->clean, options->accuracy, &job->run));
        WK_TRY(wk_report(&job->run, 1));
        if (!is_cleaning(job, plane))
            continue;
        *done =
            fmin(*done, (double)cleaning->report->iterations / (double)options->clean.iterations);
        ++*active;
    }
    return WK_OK;
}

static wk_status restore(const wk_image_job *job)
{
    wk_image_result *result = job->result;
    memcpy(result->restored, result->residual, job->planes * job->pixels * sizeof(float));
    for (size_t plane = 0, at = 0; plane < job->planes; plane++, at += job->pixels)
        if (result->planes[plane].weight_sum > 0)
            WK_TRY(wk_beam_restore(&result->grid, &result->beams[plane], result->model + at,
                                   result->restored + at));
    return WK_OK;
}

wk_status wk_job_clean(wk_image_job *job)
{
    WK_TRY(start_cleaning(job));
    for (;;) {
        size_t active;
        double done;
        WK_TRY(run_minor_cycles(job, &active, &done));
        if (active == 0)
            break;
        /* The number of cycles is unknown, so each takes a share of what is left of the bar. */
        WK_TRY(wk_job_pass(job, add_response,
                           job->progress_to + (1 - job->progress_to) * (done < 1 ? 0.25 : 0.9)));
        for (size_t plane = 0; plane < job->planes; plane++) {
            if (!is_cleaning(job, plane))
                continue;
            WK_TRY(wk_job_finish_image(job, plane, job->cleaning[plane].response));
            wk_clean_accept(&job->cleaning[plane]);
        }
    }
    return restore(job);
}
