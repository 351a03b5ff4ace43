/* A step of the CRS search beside the same search as a plain loop. A point is one trace at one
 * sample and trial, with its whole window. Every sample has its own surface. */
#include <math.h>

#include "cases.h"

enum { GATHERS = 25, SAMPLES = 1000, WINDOW = 11, HALF = WINDOW / 2, MAX_TRIALS = 64 };
static const float DT = 0.004F, SPACING = 25;

typedef struct {
    wk_crs_line line;
    wk_crs_options options;
    wk_crs_surface trials[MAX_TRIALS], start[SAMPLES], surfaces[SAMPLES];
    size_t trial_count;
    float coherence[SAMPLES], stack[SAMPLES];
} crs_job;

static void run_ours(void *context)
{
    crs_job *job = context;
    for (int i = 0; i < SAMPLES; i++)
        job->surfaces[i] = job->start[i];
    bench_check(
        wk_crs_search_f32(&job->line, job->trials, job->trial_count, &job->options,
                          &(wk_crs_state){job->surfaces, job->coherence, job->stack, NULL}));
}

static float plain_coherence(const wk_crs_line *line, wk_crs_surface surface, float time,
                             float *stack)
{
    float sums[WINDOW] = {0}, energy = 0, power = 0, fold = 0;
    for (size_t g = 0; g < line->gather_count; g++) {
        float m = (float)(line->midpoints[g] - line->midpoints[line->first]);
        const wk_gather *gather = &line->gathers[g];
        for (size_t x = 0; x < gather->traces; x++) {
            float h = gather->offsets[x] / 2, linear = time + surface.slope * m;
            if (surface.moveout * h * h > 1.25F * time)
                continue;
            float position =
                sqrtf(linear * linear + time * (surface.bend * m * m + surface.moveout * h * h)) *
                (1 / DT);
            if (!(position >= HALF && position < SAMPLES - 1 - HALF))
                continue;
            const float *window = gather->data + x * SAMPLES + (int)position - HALF;
            float fraction = position - (float)(int)position;
            for (int j = 0; j < WINDOW; j++) {
                float value = window[j] + fraction * (window[j + 1] - window[j]);
                sums[j] += value;
                energy += value * value;
            }
            fold++;
        }
    }
    for (int j = 0; j < WINDOW; j++)
        power += sums[j] * sums[j];
    *stack = fold > 0 ? sums[HALF] / fold : 0;
    return fold >= 3 ? power / (fold * energy) : 0;
}

static void run_plain(void *context)
{
    crs_job *job = context;
    for (int i = 0; i < SAMPLES; i++) {
        job->coherence[i] = -1;
        for (const wk_crs_surface *trial = job->trials; trial < job->trials + job->trial_count;
             trial++) {
            wk_crs_surface surface = {job->start[i].slope + trial->slope,
                                      job->start[i].bend + trial->bend,
                                      job->start[i].moveout + trial->moveout};
            float stack, coherence = plain_coherence(&job->line, surface, (float)i * DT, &stack);
            if (coherence > job->coherence[i]) {
                job->surfaces[i] = surface;
                job->coherence[i] = coherence;
                job->stack[i] = stack;
            }
        }
    }
}

static void bench_aperture(int argc, char **argv, const char *title, size_t fold, size_t trials)
{
    if (!bench_wanted(argc, argv, title))
        return;
    float *data = bench_random_f32(GATHERS * fold * SAMPLES, -1, 1);
    float *offsets = bench_random_f32(GATHERS * fold, 0, fold > 1 ? 3000 : 0);
    float *draws = bench_random_f32(3 * SAMPLES, -1, 1);
    wk_gather gathers[GATHERS];
    double midpoints[GATHERS];
    for (size_t g = 0; g < GATHERS; g++) {
        gathers[g] =
            (wk_gather){data + g * fold * SAMPLES, offsets + g * fold, fold, 0, {SAMPLES, DT, 0}};
        midpoints[g] = SPACING * (double)g;
    }
    crs_job *jobs = bench_alloc(2, sizeof *jobs);
    *jobs = (crs_job){
        {gathers, midpoints, GATHERS, GATHERS / 2, 1}, wk_crs_defaults(), .trial_count = trials};
    jobs->options.aperture = GATHERS * SPACING;
    for (size_t k = 0; k < trials; k++)
        jobs->trials[k].slope = ((float)k - (float)trials / 2) * DT / 300;
    for (int i = 1; i < SAMPLES; i++) {
        float velocity = 2500 + 300 * draws[3 * i];
        jobs->start[i] = (wk_crs_surface){2e-4F * draws[3 * i + 1], 2e-7F * draws[3 * i + 2],
                                          4 / (velocity * velocity * (float)i * DT)};
    }
    jobs[1] = jobs[0];
    jobs[0].options.run.threads = 1;
    jobs[1].options.run.threads = 2;
    contender field[] = {{"one thread", run_ours, &jobs[0], 0},
                         {"two threads", run_ours, &jobs[1], 0},
                         {"plain loop", run_plain, jobs, 0}};
    bench_race(field, 3, 7);
    bench_report(title, field, 3, (double)(GATHERS * fold * SAMPLES * trials), "point");
    wk_free(data);
    wk_free(offsets);
    wk_free(draws);
    wk_free(jobs);
}

void bench_crs(int argc, char **argv)
{
    bench_aperture(argc, argv, "crs-prestack-1500x1000x32", 60, 32);
    bench_aperture(argc, argv, "crs-prestack-1500x1000x7", 60, 7);
    bench_aperture(argc, argv, "crs-stacked-25x1000x64", 1, 64);
}
