/* Random w-gridding problems in either precision, and their direct sums. */
#ifndef WK_TESTS_WGRID_PROBLEM_H
#define WK_TESTS_WGRID_PROBLEM_H

#include <wavekern/wgrid.h>

/* Every array is double, with values that a float holds exactly; complex ones are interleaved.
 * They are freed when the test ends. */
typedef struct {
    int bits;
    wk_wgrid_coverage coverage;
    wk_wgrid_field field;
    wk_wgrid_options options;
    double *uvw, *frequency;
    double *vis, *weight, *image; /* `vis` and `weight` may be set to NULL */
} wgrid_problem;

typedef struct {
    size_t rows, channels, nx, ny;
    size_t polarisations; /* 0: one */
    double width;         /* of the field, in radians; 0: a tenth */
    double w_turns;       /* about how far the w term turns across the field */
    double reach;         /* of u and v, where 1 is the grid's edge; 0: 1 */
} wgrid_recipe;

wgrid_problem make_wgrid_problem(int bits, double epsilon, wgrid_recipe recipe);

size_t vis_reals(const wgrid_problem *p);
size_t image_reals(const wgrid_problem *p);

/* The library's results, widened to double. */
wk_wgrid_plan *plan_problem(const wgrid_problem *p);
double *run_grid(const wgrid_problem *p, wk_wgrid_plan *plan);
double *run_degrid(const wgrid_problem *p, wk_wgrid_plan *plan);
double *run_normal(const wgrid_problem *p, wk_wgrid_plan *plan);

double *direct_grid(const wgrid_problem *p);
double *direct_degrid(const wgrid_problem *p);

/* The norm of the difference over that of `want`; zero if they are equal. */
double relative_error(const double *got, const double *want, size_t count);

/* <grid(vis), image> = <vis, degrid(image)> to rounding, however coarse the accuracy. */
void check_adjoint(const wgrid_problem *p, const double *dirty, const double *predicted);

/* Checks both directions against the direct sum and against each other. */
wk_wgrid_info check_wgrid_problem(const wgrid_problem *p);

/* The same with each row repeated, which crowds the cells but adds nothing to the direct sum. */
wk_wgrid_info check_repeated_problem(const wgrid_problem *p, size_t copies);

#endif
