/* Random table-gridding problems in either precision, checked against the defining sums. */
#ifndef WK_TESTS_GRID_PROBLEM_H
#define WK_TESTS_GRID_PROBLEM_H

#include <wavekern/grid.h>

typedef struct {
    wk_grid_shape shape;
    size_t count;
    size_t real_bytes; /* 4 or 8 */
    wk_grid_options options;
    wk_grid_position *positions;
    void *kernels, *values, *grid;
} grid_problem;

/* The arrays are guarded, at `placement`. The first two samples touch opposite corners. */
grid_problem grid_problem_make(wk_grid_shape shape, size_t count, size_t real_bytes, int placement);

wk_status grid_problem_run(grid_problem *problem, bool degrid);

/* Runs the problem through `run` both ways, and fails the test where it strays from the sums. */
void grid_problem_check(grid_problem *problem, wk_status run(grid_problem *, bool degrid));

size_t grid_problem_grid_bytes(const grid_problem *problem);

#endif
