#include "gpu/card.h"
#include "radio/grid_problem.h"

static grid_problem problem_for_card(wk_grid_shape shape, size_t count, size_t real_bytes)
{
    wk_run run = card_run();
    grid_problem p = grid_problem_make(shape, count, real_bytes, AT_PAGE_END);
    p.options = (wk_grid_options){.conjugate = random_below(2), .run = run};
    return p;
}

static wk_status run_from_device_memory(grid_problem *host, bool degrid)
{
    const wk_grid_shape *shape = &host->shape;
    size_t cell = 2 * host->real_bytes, grid_bytes = grid_problem_grid_bytes(host);
    grid_problem p = *host;
    p.kernels = card_copy(p.kernels,
                          shape->kernel_count * shape->kernel_width * shape->kernel_height * cell);
    p.positions = card_copy(p.positions, p.count * sizeof *p.positions);
    p.values = card_copy(p.values, p.count * cell);
    p.grid = card_copy(p.grid, grid_bytes);
    wk_status status = grid_problem_run(&p, degrid);
    card_release(NULL, p.kernels, 0);
    card_release(NULL, p.positions, 0);
    card_release(host->values, p.values, p.count * cell);
    card_release(host->grid, p.grid, grid_bytes);
    return status;
}

TEST(random_shapes_match_the_sums)
{
    for (int trial = 0; trial < 12; trial++) {
        size_t width = 1 + random_below(trial % 3 ? 70 : 16), height = 1 + random_below(50);
        wk_grid_shape shape = {width + random_below(70), height + random_below(60), width, height,
                               1 + random_below(9)};
        grid_problem p = problem_for_card(shape, trial ? random_below(40) : 0, 4 << trial % 2);
        grid_problem_check(&p, trial / 2 % 2 ? run_from_device_memory : grid_problem_run);
    }
}

TEST(a_table_beyond_the_cache_is_taken_in_layers)
{
    grid_problem p = problem_for_card((wk_grid_shape){70, 50, 40, 40, 1500}, 30, sizeof(float));
    grid_problem_check(&p, grid_problem_run);
}

TEST(crowded_samples_are_shared_out)
{
    grid_problem p = problem_for_card((wk_grid_shape){20, 3, 17, 1, 2}, 70000, sizeof(float));
    for (size_t s = 0; s < p.count; s++) {
        p.positions[s] = (wk_grid_position){1, 1, 1};
        ((wk_cf32 *)p.values)[s] = (wk_cf32){1, 0};
    }
    ((wk_cf32 *)p.kernels)[17] = (wk_cf32){1, 0};
    ((wk_cf32 *)p.grid)[21] = (wk_cf32){0, 0};
    CHECK_OK(grid_problem_run(&p, false));
    CHECK(((wk_cf32 *)p.grid)[21].re == 70000);
}

TEST(a_job_larger_than_the_card_goes_in_pieces)
{
    const wk_grid_shape shapes[] = {{24, 12, 20, 2, 8}, {24, 12, 5, 5, 12}};
    for (size_t i = 0; i < 2; i++) {
        grid_problem p = problem_for_card(shapes[i], 60, sizeof(float));
        card_limit_memory(5000);
        grid_problem_check(&p, grid_problem_run);
        card_limit_memory(300);
        CHECK_FAILS(grid_problem_run(&p, false), WK_ERROR_MEMORY, "out of GPU memory");
    }
}

TEST(a_sample_that_does_not_fit_is_named_and_nothing_is_written)
{
    grid_problem p = problem_for_card((wk_grid_shape){40, 10, 20, 5, 2}, 200, sizeof(float));
    size_t bytes = grid_problem_grid_bytes(&p);
    void *before = memcpy(guarded_array(bytes, 0), p.grid, bytes);
    p.positions[150].x = 21;
    p.positions[190].kernel = -1;
    CHECK_FAILS(grid_problem_run(&p, false), WK_ERROR_ARGUMENT, "sample 150");
    CHECK_FAILS(run_from_device_memory(&p, false), WK_ERROR_ARGUMENT, "sample 150");
    CHECK(memcmp(before, p.grid, bytes) == 0);
}
