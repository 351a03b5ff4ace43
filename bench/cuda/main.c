/* The device kernels beside their baselines. The word "tiny" runs every case at a size that the
 * test shim can bear, to check the benchmark itself. */
#include <stdio.h>
#include <string.h>

#include <wavekern/device.h>

#include "cuda/baselines.h"
#include "cuda/race.h"

static const wk_run ON_GPU = {.device = WK_DEVICE_CUDA};
static int rounds = 7;

void *to_card(const void *host, size_t bytes)
{
    void *copy;
    bench_check(wk_device_alloc(&ON_GPU, bytes, &copy));
    bench_check(wk_device_upload(&ON_GPU, host, copy, bytes));
    return copy;
}

static void run_on_card(void *context)
{
    const gpu_case *c = context;
    bench_check(c->ours(c->on_card, ON_GPU));
    bench_check(wk_device_wait(&ON_GPU));
}

static void run_baseline(void *context)
{
    const gpu_case *c = context;
    wk_gpu *gpu;
    bench_check(wk_gpu_begin(&ON_GPU, &gpu));
    wk_gpu_launch(gpu, c->baseline, wk_divide_up(c->baseline_threads, BASELINE_THREADS),
                  BASELINE_THREADS, c->baseline_arguments);
    wk_gpu_wait(gpu);
    bench_check(wk_gpu_end(gpu));
}

static void run_from_host(void *context)
{
    const gpu_case *c = context;
    bench_check(c->ours(c->on_host, ON_GPU));
}

static void run_on_cpu(void *context)
{
    const gpu_case *c = context;
    bench_check(c->ours(c->on_host, (wk_run){0}));
}

void race(const gpu_case *c)
{
    contender field[] = {{"wavekern, arrays on the card", run_on_card, (void *)c, 0},
                         {"wavekern, host to host", run_from_host, (void *)c, 0},
                         {"wavekern on all CPU cores", run_on_cpu, (void *)c, 0},
                         {"plain kernel", run_baseline, (void *)c, 0}};
    size_t count = WK_LENGTH(field) - !c->baseline;
    bench_race(field, count, rounds);
    bench_report(c->title, field, count, c->points, "point");
    printf("  on the card: %.4g G points/s\n", c->points / field->seconds / 1e9);
}

int main(int argc, char **argv)
{
    if (wk_check_device(&ON_GPU) != WK_OK) {
        printf("CUDA: missing (%s)\n", wk_last_error());
        return 0;
    }
    bool tiny = argc == 2 && strcmp(argv[1], "tiny") == 0;
    size_t shrink = tiny ? 128 : 1;
    rounds = tiny ? 1 : rounds;
    if (tiny || bench_wanted(argc, argv, "trace-sums"))
        bench_trace_sums(shrink);
    if (tiny || bench_wanted(argc, argv, "semblance"))
        bench_semblance(shrink);
    if (tiny || bench_wanted(argc, argv, "crs"))
        bench_crs(shrink);
    if (tiny || bench_wanted(argc, argv, "gridding"))
        bench_gridding(shrink);
    if (tiny || bench_wanted(argc, argv, "imaging"))
        bench_wgridding(shrink);
    return 0;
}
