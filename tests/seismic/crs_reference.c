#include "crs_reference.h"

#include <math.h>

static wk_crs_surface random_surface(double size)
{
    return (wk_crs_surface){(float)(size * random_between(-6e-4, 6e-4)),
                            (float)(size * random_between(-2e-6, 2e-6)),
                            (float)(size * random_between(-2e-7, 3e-6))};
}

void make_crs_case(crs_case *made, size_t samples, size_t max_fold)
{
    wk_time_axis axis = {samples, 0.004, random_below(2) ? 0.3 : random_between(-0.05, 0.05)};
    size_t gathers = 1 + random_below(MAX_CRS_GATHERS), first = random_below(gathers);
    *made = (crs_case){
        .line = {made->gathers, made->midpoints, gathers, first, 1 + random_below(gathers - first)},
        .options = wk_crs_defaults(),
        .trial_count = 1 + random_below(MAX_CRS_TRIALS)};
    for (size_t g = 0; g < gathers; g++) {
        made->gathers[g] = noise_gather(random_below(max_fold + 1), axis, 500);
        damage_gather(&made->gathers[g]);
        made->midpoints[g] = 4e6 + 25.0 * (double)g + random_between(0, 9);
    }
    made->options.aperture = random_between(0, 120);
    if (random_below(2))
        made->options.window = 1 + 2 * random_below(WK_CRS_MAX_WINDOW / 2 + 1);
    for (size_t k = 0; k < made->trial_count; k++)
        made->trials[k] = random_surface(0.2);
    size_t cells = made->cells = made->line.count * samples;
    made->start = guarded_array(cells * sizeof *made->start, 0);
    bool *wanted = guarded_array(cells, AT_PAGE_END);
    for (size_t i = 0; i < cells; i++) {
        made->start[i] = random_surface(random_below(50) ? 1 : 1e38);
        wanted[i] = random_below(3);
    }
    size_t bytes = cells * sizeof *made->start;
    made->state =
        (wk_crs_state){memcpy(guarded_array(bytes, AT_PAGE_END), made->start, bytes),
                       new_floats(cells), new_floats(cells), random_below(2) ? wanted : NULL};
}

/* In samples: -1 if the trace is not live, and NaN if rounding may decide that. */
static double position_on(const wk_gather *gather, size_t trace, wk_crs_surface surface,
                          double time, double distance, double stretch_mute)
{
    double half = gather->offsets[trace] / 2.0, linear = time + surface.slope * distance;
    double moveout = surface.moveout * half * half,
           limit = (stretch_mute * stretch_mute - 1) * time;
    double square = linear * linear + time * (surface.bend * distance * distance + moveout);
    if (time <= 0 || linear <= 0 || square < 0 || moveout > limit * 1.0001)
        return -1;
    long top = 0, bottom = (long)gather->axis.samples - 1;
    while (top <= bottom && sample_of(gather, trace, top) == 0)
        top++;
    while (bottom >= top && sample_of(gather, trace, bottom) == 0)
        bottom--;
    double position = (sqrt(square) - gather->axis.t0) / gather->axis.dt;
    double inside = fmin(position - (double)top, (double)bottom - position);
    return inside < -1e-3                                               ? -1
           : inside < 1e-3 || moveout > limit * 0.9999 || square < 1e-4 ? NAN
                                                                        : position;
}

typedef struct {
    double coherence, stack;
} measures;

static measures measure(const crs_case *c, size_t cell, wk_crs_surface surface)
{
    wk_time_axis axis = c->gathers->axis;
    double time = axis.t0 + (double)(cell % axis.samples) * axis.dt;
    double sums[WK_CRS_MAX_WINDOW] = {0}, energy = 0, power = 0, fold = 0;
    long half = (long)c->options.window / 2;
    for (size_t g = 0; g < c->line.gather_count; g++) {
        double distance = c->midpoints[g] - c->midpoints[c->line.first + cell / axis.samples];
        for (size_t x = 0; fabs(distance) <= c->options.aperture && x < c->gathers[g].traces; x++) {
            double position =
                position_on(&c->gathers[g], x, surface, time, distance, c->options.stretch_mute);
            if (isnan(position))
                return (measures){NAN, NAN};
            fold += position >= 0;
            for (long j = -half, left = (long)position; position >= 0 && j <= half; j++) {
                double share = position - (double)left;
                double value = (1 - share) * sample_of(&c->gathers[g], x, left + j) +
                               share * sample_of(&c->gathers[g], x, left + j + 1);
                sums[half + j] += value;
                energy += value * value;
            }
        }
    }
    for (long j = 0; j <= 2 * half; j++)
        power += sums[j] * sums[j];
    return (measures){fold < 3        ? 0
                      : energy < 0.01 ? NAN
                                      : power / (fold * energy),
                      fold ? sums[half] / fold : 0};
}

static bool is_same(wk_crs_surface a, wk_crs_surface b)
{
    return a.slope == b.slope && a.bend == b.bend && a.moveout == b.moveout;
}

size_t check_crs_case(const crs_case *c)
{
    size_t compared = 0;
    for (size_t cell = 0; cell < c->cells; cell++) {
        wk_crs_surface start = c->start[cell], got = c->state.surfaces[cell];
        if (c->state.wanted && !c->state.wanted[cell]) {
            CHECK(is_same(got, start) && isnan(c->state.coherence[cell]) &&
                  isnan(c->state.stack[cell]));
            continue;
        }
        bool is_a_trial = false;
        for (const wk_crs_surface *trial = c->trials; trial < c->trials + c->trial_count; trial++) {
            wk_crs_surface tried = {start.slope + trial->slope, start.bend + trial->bend,
                                    start.moveout + trial->moveout};
            is_a_trial |= is_same(got, tried);
            CHECK(!(measure(c, cell, tried).coherence > c->state.coherence[cell] + 1e-3));
        }
        CHECK(is_a_trial);
        measures want = measure(c, cell, got);
        if (isnan(want.coherence))
            continue;
        CHECK_NEAR(c->state.coherence[cell], want.coherence, 1e-3);
        CHECK_NEAR(c->state.stack[cell], want.stack, 1e-3);
        compared += want.coherence > 0;
    }
    return compared;
}
