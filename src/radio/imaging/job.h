/* One call of wk_image: its data, and the passes over them. */
#ifndef WK_RADIO_IMAGING_JOB_H
#define WK_RADIO_IMAGING_JOB_H

#include "radio/imaging/batch.h"
#include "radio/imaging/beam.h"
#include "radio/imaging/clean.h"
#include "radio/imaging/gridder.h"
#include "radio/imaging/weights.h"

typedef struct {
    const wk_image_options *options;
    wk_image_result *result;
    size_t planes, pixels;

    /* The rows of this member of the team are read `batch_rows` at a time. If that is all of them,
     * they stay in the batch from pass to pass, and so do the plans that fit. */
    wk_batch batch;
    size_t first_row, end_row, batch_rows;
    bool resident, weighted;
    wk_vis_counts counts;
    wk_gridder *gridders; /* For each band. */
    size_t memory_limit, plan_memory, kept_plan_bytes;
    double kept_gpu_share;

    wk_uv_extent extent;
    double weight_scale; /* Brings imaging weights to 1 or less. */
    wk_density *densities;
    wk_coverage *coverages;
    wk_clean_plane *cleaning;
    bool *visited;  /* For each plane: by an earlier batch of this pass. */
    float *scratch; /* One plane. */

    /* Parts of the work report through `run`, which maps their progress into this range. */
    wk_run run;
    double progress_from, progress_to;
} wk_image_job;

/* Visits a plane's samples: those of one Stokes parameter in one band of one batch. */
typedef wk_status wk_plane_visitor(wk_image_job *job, size_t plane, const wk_band_samples *band,
                                   size_t stokes);

void wk_job_start_progress(wk_image_job *job);
/* Shares out the memory that the images, of `image_bytes`, leave. */
wk_status wk_job_reserve(wk_image_job *job, double image_bytes);
/* Visits all samples, while progress advances to `progress`. Once `weight_scale` is set, they have
 * their imaging weights. */
wk_status wk_job_pass(wk_image_job *job, wk_plane_visitor *visit, double progress);
/* The plan for a plane's band, during a pass. */
wk_status wk_job_gridder(wk_image_job *job, size_t plane, const wk_gridder **result);
wk_status wk_job_combine(const wk_image_job *job, void *values, size_t count, wk_combination how);

/* A pass sums an image over its batches. The first writes it in place, and the others to a scratch
 * plane, which the second call adds to it. */
float *wk_job_target(const wk_image_job *job, size_t plane, float *image);
void wk_job_add_target(const wk_image_job *job, size_t plane, float *image);
/* After the pass: sums it over the team, and brings it to Jy/beam. With no weight it becomes NaN.
 */
wk_status wk_job_finish_image(const wk_image_job *job, size_t plane, float *image);

wk_status wk_job_clean(wk_image_job *job);

wk_status wk_image_check_options(const wk_vis_source *source, const wk_image_options *options);
/* Sets the shape and the cell, and says what the cell should be. */
wk_status wk_image_choose_grid(const wk_image_options *options, const wk_uv_extent *extent,
                               wk_image_result *result);

#endif
