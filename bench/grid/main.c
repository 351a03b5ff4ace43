/* Table gridding and degridding beside the plain loops. Sorting is counted. */
#include <stdio.h>

#include "grid/workload.h"
#include "harness/bench.h"

typedef struct {
    grid_workload *work;
    bool degrid;
    int threads;
} call;

static void run_ours(void *context)
{
    const call *c = context;
    const grid_workload *w = c->work;
    wk_grid_options options = {.run.threads = c->threads};
    bench_check(c->degrid ? wk_degrid_cf32(&w->shape, w->kernels, w->positions, w->grid, w->values,
                                           w->count, &options)
                          : wk_grid_cf32(&w->shape, w->kernels, w->positions, w->values, w->grid,
                                         w->count, &options));
}

static void race(const char *name, grid_workload *work, bool degrid)
{
    contender contenders[] = {
        {.name = "wavekern, one thread", .run = run_ours, .context = &(call){work, degrid, 1}},
        {.name = "plain loop", .run = degrid ? plain_degrid : plain_grid, .context = work},
        {.name = "wavekern, two threads", .run = run_ours, .context = &(call){work, degrid, 2}}};
    char title[64];
    snprintf(title, sizeof title, "%s, %s", name, degrid ? "degrid" : "grid");
    bench_race(contenders, 3, grid_workload_points(work) > 1e8 ? 3 : 10);
    bench_report(title, contenders, 3, grid_workload_points(work), "point");
}

int main(int argc, char **argv)
{
    const grid_case cases[] = {TCONVOLVE,
                               {"support 31", 300000, 2048, 1500, 31, 9, 9},
                               {"support 7", 2000000, 2048, 1800, 7, 1, 1},
                               {"few samples", 1000, 512, 400, 15, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!bench_wanted(argc, argv, cases[i].name))
            continue;
        grid_workload work = grid_workload_make(&cases[i]);
        race(cases[i].name, &work, false);
        race(cases[i].name, &work, true);
        grid_workload_free(&work);
    }
    return 0;
}
