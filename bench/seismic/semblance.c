/* Velocity scans beside suvelan's formula as a plain loop. Times count muted samples too. */
#include <stdio.h>

#include "cases.h"
#include "plain_semblance.h"

enum { GATHERS = 32, STEP = 5 };

typedef struct {
    wk_gather gathers[GATHERS];
    size_t count;
    wk_semblance_options options;
    wk_isa isa;
    float *spectra;
} scan;

/* The first gather alone. */
static void run_plain(void *context)
{
    const scan *job = context;
    plain_semblance(job->gathers, job->options.velocities, job->options.velocity_count,
                    job->spectra);
}

static void run_ours(void *context)
{
    const scan *job = context;
    bench_check(wk_set_isa(job->isa));
    bench_check(wk_semblance_f32(job->gathers, &job->options, job->spectra, job->count));
}

/* Per gather, the first `count` contenders against the plain loop. */
static void race(const char *title, scan *jobs, const char *const *names, size_t count)
{
    contender field[4] = {0};
    for (size_t i = 0; i < count; i++)
        field[i] =
            (contender){names[i], wk_isa_supported(jobs[i].isa) ? run_ours : NULL, &jobs[i], 0};
    field[count] = (contender){"plain loop", run_plain, jobs, 0};
    double points = (double)jobs->gathers->traces * (double)jobs->gathers->axis.samples *
                    (double)jobs->options.velocity_count;
    bench_race(field, count + 1, points > 5e7 ? 3 : 9);
    printf("%s\n", title);
    for (size_t i = 0; i <= count; i++) {
        double seconds = field[i].seconds / (double)(i < count ? jobs[i].count : 1);
        if (field[i].run)
            printf("  %-24s %8.4f ns per point  %6.2fx the plain loop\n", field[i].name,
                   seconds * 1e9 / points, field[count].seconds / seconds);
    }
}

/* Offsets from 100 to 3100 m, and velocities from 1500 to 4500 m/s, at 4 ms. */
static void bench_size(int argc, char **argv, size_t traces, size_t samples, size_t trials)
{
    wk_isa isa = wk_get_isa();
    float *data = bench_random_f32(GATHERS * traces * samples, -1, 1);
    float *offsets = bench_random_f32(GATHERS * traces, 100, 3100);
    float *velocities = bench_alloc(trials, sizeof(float));
    for (size_t v = 0; v < trials; v++)
        velocities[v] = 1500 + 3000.0F * (float)v / (float)trials;
    scan any = {.count = 4, .options = wk_semblance_defaults(), .isa = isa};
    any.options.run.threads = 1;
    any.options.velocities = velocities;
    any.options.velocity_count = trials;
    any.spectra =
        bench_alloc(GATHERS * trials, wk_semblance_samples(samples, STEP) * sizeof(float));
    for (size_t g = 0; g < GATHERS; g++)
        any.gathers[g] = (wk_gather){
            data + g * traces * samples, offsets + g * traces, traces, 0, {samples, 0.004, 0}};
    scan shared = any;
    shared.count = GATHERS;
    for (size_t g = 0; g < GATHERS; g++)
        shared.gathers[g].offsets = offsets;

    char title[80];
    for (int sharing = 0; sharing < 2; sharing++) {
        snprintf(title, sizeof title, "semblance-%s-%zux%zux%zu", sharing ? "shared" : "any",
                 traces, samples, trials);
        scan jobs[] = {sharing ? shared : any, sharing ? shared : any, sharing ? shared : any};
        jobs[1].options.run.threads = 2;
        jobs[2].isa = WK_ISA_AVX2;
        if (bench_wanted(argc, argv, title))
            race(title, jobs, (const char *[]){"one thread", "two threads", "AVX2, one thread"}, 3);
    }
    snprintf(title, sizeof title, "semblance-variants-%zux%zux%zu", traces, samples, trials);
    scan variants[] = {any, any};
    variants[0].options.coherence = WK_COHERENCE_AB;
    variants[1].options.etas = (const float[]){0.1F};
    variants[1].options.eta_count = 1;
    if (bench_wanted(argc, argv, title))
        race(title, variants, (const char *[]){"AB semblance", "with eta"}, 2);

    bench_check(wk_set_isa(isa));
    wk_free(data);
    wk_free(offsets);
    wk_free(velocities);
    wk_free(any.spectra);
}

void bench_semblance(int argc, char **argv)
{
    bench_size(argc, argv, 24, 1100, 50);
    bench_size(argc, argv, 60, 1500, 100);
    bench_size(argc, argv, 240, 3000, 200);
}
