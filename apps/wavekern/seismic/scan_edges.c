#include "seismic/scan_edges.h"

#include <math.h>
#include <sys/param.h>

static const double TELLING_SHARE = 0.05, CLEAR_CONFIDENCE = 0.7, CLEAR_COHERENCE = 0.5;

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
        edges->clear += best > 0 && best < velocities - 1 && 2 * fold >= gather->traces &&
                        weight > CLEAR_COHERENCE * (double)fold;
    }
}

static void note_clear_events(const wk_velocity_function *function, scan_edges *edges)
{
    for (const wk_pick *pick = function->picks; pick < function->picks + function->count; pick++) {
        if (pick->confidence < CLEAR_CONFIDENCE)
            continue;
        edges->slowest = edges->slowest ? fmin(edges->slowest, pick->velocity) : pick->velocity;
        edges->fastest = fmax(edges->fastest, pick->velocity);
    }
}

wk_status scan_edges_find_events(const wk_gather *gather, wk_run run, scan_edges *edges)
{
    wk_pick_options options = wk_pick_defaults();
    options.run = run;
    options.run.device = WK_DEVICE_CPU;
    wk_picker *picker;
    wk_pick_result found;
    WK_TRY(wk_picker_create(&options, &picker));
    wk_status status = wk_picker_add_f32(picker, gather, &(double){0}, 1);
    if (status == WK_OK)
        status = wk_picker_finish(picker, &found);
    if (status == WK_OK)
        note_clear_events(found.functions, edges);
    wk_picker_destroy(picker);
    /* A gather that cannot be picked still has its spectrum. */
    return status == WK_ERROR_MEMORY ? status : WK_OK;
}

void scan_edges_add(scan_edges *sum, const scan_edges *more)
{
    sum->low += more->low;
    sum->high += more->high;
    sum->total += more->total;
    sum->slowest += more->slowest;
    sum->fastest += more->fastest;
}

void scan_edges_report(const scan_edges *edges, scan_range velocities)
{
    double first = velocities.first, step = velocities.step;
    double last = first + step * (double)(velocities.count - 1);
    double new_first = edges->low > TELLING_SHARE * edges->total ? round(0.6 * first) : first;
    double new_last = edges->high > TELLING_SHARE * edges->total ? round(1.6 * last) : last;
    bool peaks_at_edge = new_first != first || new_last != last;
    if (edges->slowest && edges->slowest < first) {
        new_first = fmin(new_first, round(0.8 * edges->slowest));
        step = fmin(step, ceil(edges->slowest / 30));
    }
    if (edges->fastest > last)
        new_last = fmax(new_last, round(1.2 * edges->fastest));
    if (new_first == first && new_last == last)
        return;
    cli_note("%s the edge of the scan, %g to %g m/s; try --vmin %g --dv %g --nv %g, which "
             "reaches %g",
             peaks_at_edge ? "the best velocity is often at" : "clear events lie beyond", first,
             last, new_first, step, 1 + ceil((new_last - new_first) / step), new_last);
}
