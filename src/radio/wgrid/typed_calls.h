/* The public calls of one precision. calls.c includes this for each, with BITS, REAL and COMPLEX.
 */

wk_status TYPED(wk_wgrid_plan)(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                               const wk_wgrid_options *options, wk_wgrid_plan **plan)
{
    return wgrid_make_plan(BITS, coverage, WGRID_ONE_SPECTRUM, field, options, plan);
}

wk_status TYPED(wk_wgrid_grid)(wk_wgrid_plan *plan, const COMPLEX *vis, const REAL *weight,
                               REAL *image)
{
    return execute(plan, BITS, (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status TYPED(wk_wgrid_degrid)(wk_wgrid_plan *plan, const REAL *image, const REAL *weight,
                                 COMPLEX *vis)
{
    return execute(plan, BITS, (wgrid_call){WGRID_DEGRID, image, weight, vis});
}

wk_status TYPED(wk_wgrid_normal)(wk_wgrid_plan *plan, const REAL *model, const REAL *weight,
                                 REAL *image)
{
    return execute(plan, BITS, (wgrid_call){WGRID_NORMAL, model, weight, image});
}

wk_status TYPED(wk_vis_to_dirty)(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                                 const wk_wgrid_options *options, const COMPLEX *vis,
                                 const REAL *weight, REAL *image)
{
    return execute_once(coverage, field, options, BITS,
                        (wgrid_call){WGRID_GRID, vis, weight, image});
}

wk_status TYPED(wk_dirty_to_vis)(const wk_wgrid_coverage *coverage, const wk_wgrid_field *field,
                                 const wk_wgrid_options *options, const REAL *image,
                                 const REAL *weight, COMPLEX *vis)
{
    return execute_once(coverage, field, options, BITS,
                        (wgrid_call){WGRID_DEGRID, image, weight, vis});
}

#undef BITS
#undef REAL
#undef COMPLEX
