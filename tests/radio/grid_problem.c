#include "radio/grid_problem.h"

#include <complex.h>
#include <float.h>

#include "harness/harness.h"

static void *random_array(size_t count, size_t real_bytes, int placement)
{
    void *array = guarded_array(2 * count * real_bytes, placement);
    if (real_bytes == sizeof(float))
        random_fill_f32(array, 2 * count);
    else
        random_fill_f64(array, 2 * count);
    return array;
}

grid_problem grid_problem_make(wk_grid_shape shape, size_t count, size_t real_bytes, int placement)
{
    size_t table = shape.kernel_count * shape.kernel_width * shape.kernel_height;
    grid_problem p = {.shape = shape, .count = count, .real_bytes = real_bytes};
    p.positions = guarded_array(count * sizeof *p.positions, AT_PAGE_END);
    p.kernels = random_array(table, real_bytes, placement);
    p.values = random_array(count, real_bytes, placement);
    p.grid = random_array(shape.grid_width * shape.grid_height, real_bytes, placement);
    wk_grid_position last = {shape.grid_width - shape.kernel_width,
                             shape.grid_height - shape.kernel_height, shape.kernel_count - 1};
    for (size_t s = 0; s < count; s++) {
        wk_grid_position anywhere = {random_below(last.x + 1), random_below(last.y + 1),
                                     random_below(last.kernel + 1)};
        p.positions[s] = s == 0 ? last : s == 1 ? (wk_grid_position){0, 0, 0} : anywhere;
    }
    return p;
}

size_t grid_problem_grid_bytes(const grid_problem *p)
{
    return 2 * p->real_bytes * p->shape.grid_width * p->shape.grid_height;
}

wk_status grid_problem_run(grid_problem *p, bool degrid)
{
    void *from = degrid ? p->grid : p->values, *to = degrid ? p->values : p->grid;
    if (p->real_bytes == sizeof(float))
        return (degrid ? wk_degrid_cf32 : wk_grid_cf32)(&p->shape, p->kernels, p->positions, from,
                                                        to, p->count, &p->options);
    return (degrid ? wk_degrid_cf64 : wk_grid_cf64)(&p->shape, p->kernels, p->positions, from, to,
                                                    p->count, &p->options);
}

static double complex element(const grid_problem *p, const void *array, size_t i)
{
    return p->real_bytes == sizeof(float) ? ((const float complex *)array)[i]
                                          : ((const double complex *)array)[i];
}

typedef struct {
    double complex sum;
    double terms;
} expectation;

static void add_terms(const grid_problem *p, bool degrid, size_t s, expectation *want)
{
    const wk_grid_shape *shape = &p->shape;
    wk_grid_position at = p->positions[s];
    for (size_t j = 0; j < shape->kernel_height; j++)
        for (size_t i = 0; i < shape->kernel_width; i++) {
            size_t cell = (at.y + j) * shape->grid_width + at.x + i;
            double complex k = element(
                p, p->kernels, (at.kernel * shape->kernel_height + j) * shape->kernel_width + i);
            double complex other = degrid ? element(p, p->grid, cell) : element(p, p->values, s);
            want[degrid ? s : cell].sum += other * (p->options.conjugate ? conj(k) : k);
            want[degrid ? s : cell].terms++;
        }
}

static void check_direction(grid_problem *p, wk_status run(grid_problem *, bool), bool degrid)
{
    size_t outputs = degrid ? p->count : p->shape.grid_width * p->shape.grid_height;
    expectation *want = guarded_array(outputs * sizeof *want, 0);
    for (size_t i = 0; i < outputs; i++)
        want[i] = (expectation){degrid ? 0 : element(p, p->grid, i), 0};
    for (size_t s = 0; s < p->count; s++)
        add_terms(p, degrid, s, want);
    CHECK_OK(run(p, degrid));
    /* Partial sums grow as the root of the terms, and so does the number of roundings that add up.
     */
    double epsilon = p->real_bytes == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
    for (size_t i = 0; i < outputs; i++)
        CHECK_NEAR(cabs(element(p, degrid ? p->values : p->grid, i) - want[i].sum), 0,
                   8 * epsilon * want[i].terms);
}

void grid_problem_check(grid_problem *p, wk_status run(grid_problem *, bool degrid))
{
    size_t bytes = 2 * p->real_bytes * p->count;
    void *values = memcpy(guarded_array(bytes, 0), p->values, bytes);
    check_direction(p, run, true);
    memcpy(p->values, values, bytes);
    check_direction(p, run, false);
}
