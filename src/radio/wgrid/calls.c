/* The typed entry points that run a plan. */
#include "radio/wgrid/plan.h"

static wk_status execute(wk_wgrid_plan *plan, int bits, wgrid_call call)
{
    if (plan->bits != bits)
        return wk_fail(WK_ERROR_ARGUMENT, "a plan for f%d was given f%d arrays", plan->bits, bits);
    bool has_vis = plan->coverage.rows && plan->coverage.channels;
    if ((!call.in && call.operation != WGRID_GRID) ||
        (!call.out && (call.operation != WGRID_DEGRID || has_vis)))
        return wk_fail(WK_ERROR_ARGUMENT, "the image or the output is NULL");
    plan->info.nonfinite_values = 0;
    return plan->engine->execute(plan, call);
}

static wk_status execute_once(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                              const wk_wgrid_options *options, int bits, wgrid_call call)
{
    wk_wgrid_plan *plan;
    WK_TRY((bits == 32 ? wk_wgrid_plan_f32 : wk_wgrid_plan_f64)(coverage, field, options, &plan));
    wk_status status = execute(plan, bits, call);
    wk_wgrid_destroy(plan);
    return status;
}

wk_status wk_wgrid_grid_f32(wk_wgrid_plan *plan, const wk_cf32 *vis, const float *weight,
                            float *image)
{
    return execute(plan, 32, (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status wk_wgrid_grid_f64(wk_wgrid_plan *plan, const wk_cf64 *vis, const double *weight,
                            double *image)
{
    return execute(plan, 64, (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status wk_wgrid_degrid_f32(wk_wgrid_plan *plan, const float *image, const float *weight,
                              wk_cf32 *vis)
{
    return execute(plan, 32, (wgrid_call){WGRID_DEGRID, image, weight, vis});
}

wk_status wk_wgrid_degrid_f64(wk_wgrid_plan *plan, const double *image, const double *weight,
                              wk_cf64 *vis)
{
    return execute(plan, 64, (wgrid_call){WGRID_DEGRID, image, weight, vis});
}

wk_status wk_wgrid_normal_f32(wk_wgrid_plan *plan, const float *model, const float *weight,
                              float *image)
{
    return execute(plan, 32, (wgrid_call){WGRID_NORMAL, model, weight, image});
}

wk_status wk_wgrid_normal_f64(wk_wgrid_plan *plan, const double *model, const double *weight,
                              double *image)
{
    return execute(plan, 64, (wgrid_call){WGRID_NORMAL, model, weight, image});
}

wk_status wk_vis_to_dirty_f32(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                              const wk_wgrid_options *options, const wk_cf32 *vis,
                              const float *weight, float *image)
{
    return execute_once(coverage, field, options, 32, (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status wk_vis_to_dirty_f64(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                              const wk_wgrid_options *options, const wk_cf64 *vis,
                              const double *weight, double *image)
{
    return execute_once(coverage, field, options, 64, (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status wk_dirty_to_vis_f32(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                              const wk_wgrid_options *options, const float *image,
                              const float *weight, wk_cf32 *vis)
{
    return execute_once(coverage, field, options, 32,
                        (wgrid_call){WGRID_DEGRID, image, weight, vis});
}

wk_status wk_dirty_to_vis_f64(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                              const wk_wgrid_options *options, const double *image,
                              const double *weight, wk_cf64 *vis)
{
    return execute_once(coverage, field, options, 64,
                        (wgrid_call){WGRID_DEGRID, image, weight, vis});
}
