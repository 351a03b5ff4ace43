#include "seismic/conditioning.h"

#include <math.h>
#include <string.h>

#include "seismic/option_values.h"

enum { TAPER_SAMPLES = 10 };

static bool add_mute_point(conditioning *settings, char *pair)
{
    size_t n = settings->mute_points++;
    const char *before = strsep(&pair, ":");
    double offset, time;
    if (n == MAX_MUTE_POINTS || !pair ||
        wk_quantity_parse(before, WK_QUANTITY_DISTANCE, &offset) != WK_OK ||
        wk_quantity_parse(pair, WK_QUANTITY_TIME, &time) != WK_OK)
        return false;
    settings->mute[n].offset = offset;
    settings->mute[n].time = time;
    return offset >= 0 && offset < 1e9 && fabs(time) < 100 &&
           (n == 0 || offset > settings->mute[n - 1].offset);
}

conditioning conditioning_from_options(char *mute, const char *agc)
{
    conditioning settings = {.agc_window =
                                 option_quantity("--agc", agc, WK_QUANTITY_TIME, 0, 0, 100)};
    while (mute)
        if (!add_mute_point(&settings, strsep(&mute, ",")))
            cli_usage_error("--mute takes up to %d pairs of metres:seconds by rising offset, such "
                            "as 0:0.1,3000:2.2",
                            MAX_MUTE_POINTS);
    return settings;
}

/* Linear between the points, and constant beyond them. */
static double mute_time(const conditioning *settings, double offset)
{
    size_t above = 0;
    while (above < settings->mute_points && settings->mute[above].offset < offset)
        above++;
    if (above == 0 || above == settings->mute_points)
        return settings->mute[above ? above - 1 : 0].time;
    double near = settings->mute[above - 1].offset, early = settings->mute[above - 1].time;
    return early + (settings->mute[above].time - early) * (offset - near) /
                       (settings->mute[above].offset - near);
}

static void mute_top(float *trace, size_t samples, double edge)
{
    for (size_t i = 0; i < samples && (double)i < edge + TAPER_SAMPLES; i++)
        trace[i] = (double)i <= edge ? 0 : trace[i] * (float)(((double)i - edge) / TAPER_SAMPLES);
}

typedef struct {
    double energy, live;
} tally;

static tally add_sample(tally sum, float sample)
{
    return (tally){sum.energy + (double)sample * sample, sum.live + (sample != 0)};
}

/* Divides each sample by the RMS of the nonzero samples within `half` of it. A window is the end of
   one block plus the start of the next: a running sum would lose weak samples after strong ones. */
static void equalise(float *trace, size_t samples, size_t half, tally *from_start, tally *to_end)
{
    size_t width = 2 * half + 1;
    for (size_t block = 0; block < samples + 2 * half; block += width) {
        tally forwards = {0}, backwards = {0};
        for (size_t i = block, j = block + width - 1; i < block + width; i++, j--) {
            from_start[i] = forwards;
            forwards = add_sample(forwards, i - half < samples ? trace[i - half] : 0);
            to_end[j] = backwards = add_sample(backwards, j - half < samples ? trace[j - half] : 0);
        }
        from_start[block + width] = (tally){0};
    }
    for (size_t i = 0; i < samples; i++) {
        double energy = to_end[i].energy + from_start[i + width].energy;
        double live = to_end[i].live + from_start[i + width].live;
        if (energy > 0)
            trace[i] = (float)(trace[i] * sqrt(live / energy));
    }
}

wk_status condition_gather(const conditioning *settings, const wk_survey *survey, const wk_cmp *cmp)
{
    size_t samples = survey->samples;
    for (size_t k = 0; settings->mute_points && k < cmp->fold; k++)
        mute_top(cmp->samples + k * samples, samples,
                 (mute_time(settings, fabsf(cmp->offsets[k])) - cmp->start_time) / survey->dt);
    if (settings->agc_window == 0)
        return WK_OK;
    size_t half = (size_t)fmin(fmax(round(settings->agc_window / survey->dt / 2), 1), samples);
    size_t length = samples + 4 * half + 2;
    tally *sums = wk_alloc(2 * length, sizeof *sums);
    if (!sums)
        return WK_ERROR_MEMORY;
    for (size_t k = 0; k < cmp->fold; k++)
        equalise(cmp->samples + k * samples, samples, half, sums, sums + length);
    wk_free(sums);
    return WK_OK;
}
