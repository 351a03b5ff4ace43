#include "seismic/scan_edges.h"

#include <math.h>
#include <sys/param.h>

static const double TELLING_SHARE = 0.2;

bool scan_edges_wanted(uint64_t gather_index)
{
    return gather_index % 8 == 0;
}

/* Each time votes for its best velocity, weighted by how far that stands out from the mean. Low
   fold and noise raise all velocities alike, so they count for little. */
void scan_edges_measure(const spectrum *panel, scan_edges *edges)
{
    size_t velocities = panel->scan->velocities.count, samples = panel->axis.samples;
    size_t trials = velocities * MAX(panel->scan->etas.count, 1);
    for (size_t i = 0; i < samples && velocities > 2; i++) {
        const float *column = panel->values + i;
        size_t best = 0, live = 0;
        double sum = 0;
        for (size_t k = 0; k < trials; k++) {
            best = column[k * samples] > column[best * samples] ? k : best;
            sum += column[k * samples];
            live += column[k * samples] > 0;
        }
        if (2 * live <= trials) /* mostly muted */
            continue;
        double weight = pow(column[best * samples] - sum / (double)live, 3);
        edges->total += weight;
        edges->low += best % velocities == 0 ? weight : 0;
        edges->high += best % velocities == velocities - 1 ? weight : 0;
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
