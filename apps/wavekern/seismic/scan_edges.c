#include "seismic/scan_edges.h"

#include <math.h>
#include <sys/param.h>

static const double TELLING_SHARE = 0.05;

bool scan_edges_wanted(uint64_t gather_index)
{
    return gather_index % 8 == 0;
}

static size_t live_fold(const wk_gather *gather, double time, double velocity, double stretch_mute)
{
    double end = gather->axis.t0 + gather->axis.dt * (double)(gather->axis.samples - 1);
    double latest = fmin(stretch_mute * time, end);
    float farthest = (float)(velocity * sqrt(latest * latest - time * time));
    size_t fold = 0;
    for (size_t k = 0; k < gather->traces && time > 0; k++)
        fold += fabsf(gather->offsets[k]) <= farthest;
    return fold;
}

/* Each time votes for its best velocity. Noise alone gives a coherence of about 1 / fold, or twice
   that for AB, so a vote counts by how far it exceeds a few times that. */
void scan_edges_measure(const wk_gather *gather, const spectrum *panel, scan_edges *edges)
{
    const wk_semblance_options *options = &panel->scan->options;
    size_t velocities = options->velocity_count, samples = panel->axis.samples;
    size_t trials = velocities * MAX(options->eta_count, 1);
    double by_chance = options->coherence == WK_COHERENCE_AB ? 5 : 3;
    for (size_t i = 0; i < samples && velocities > 2; i++) {
        size_t best = 0;
        float peak = 0;
        for (size_t k = 0; k < trials; k++) {
            float value = panel->values[k * samples + i];
            best = value > peak ? k : best;
            peak = value > peak ? value : peak;
        }
        best %= velocities;
        size_t fold = live_fold(gather, panel->axis.t0 + panel->axis.dt * (double)i,
                                options->velocities[best], options->stretch_mute);
        double weight = fmax(powf(peak, 1 / options->power) * (double)fold - by_chance, 0);
        edges->total += weight;
        edges->low += best == 0 ? weight : 0;
        edges->high += best == velocities - 1 ? weight : 0;
    }
}

void scan_edges_add(scan_edges *sum, const scan_edges *more)
{
    sum->low += more->low;
    sum->high += more->high;
    sum->total += more->total;
}

void scan_edges_report(const scan_edges *edges, scan_range velocities)
{
    bool too_high = edges->low > TELLING_SHARE * edges->total;
    bool too_low = edges->high > TELLING_SHARE * edges->total;
    if (!too_high && !too_low)
        return;
    double first = velocities.first,
           last = first + velocities.step * (double)(velocities.count - 1);
    double new_first = too_high ? round(0.6 * first) : first;
    double new_last = too_low ? round(1.6 * last) : last;
    cli_note("the best velocity is often at the edge of the scan, %g to %g m/s; try --vmin %g "
             "--dv %g --nv %g, which reaches %g",
             first, last, new_first, velocities.step,
             1 + ceil((new_last - new_first) / velocities.step), new_last);
}
