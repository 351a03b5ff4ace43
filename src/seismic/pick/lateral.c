/* Smoothing along the line. A pick moves toward the median of its neighbours only as far as its own
 * error explains the difference, so a real lateral change that the data shows clearly stays. */
#include <math.h>

#include "core/common.h"
#include "seismic/pick/pick.h"

/* A track's velocity and error at any time. The error grows away from its events. */
static wk_event track_at(const wk_track *track, double time)
{
    size_t next = 0;
    for (size_t span = track->count; span > 0; span /= 2)
        next += track->events[next + span / 2].time <= time ? (span + 1) / 2 : 0;
    const wk_event *above = &track->events[next ? next - 1 : 0];
    const wk_event *below = &track->events[WK_MIN(next, track->count - 1)];
    double share = below > above ? (time - above->time) / (below->time - above->time) : 0;
    return (wk_event){time, above->velocity + share * (below->velocity - above->velocity),
                      .error = (share < 0.5 ? above : below)->error};
}

static void sort_values(double *values, size_t count)
{
    for (size_t k = 1; k < count; k++) {
        double value = values[k];
        size_t place = k;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

static double median(double *values, size_t count)
{
    sort_values(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* What the neighbours say, as fractions of the event's velocity. */
typedef struct {
    double difference, scatter, error;
} consensus;

static consensus ask_neighbours(const wk_track *first, const wk_track *last, const wk_track *own,
                                const wk_event *event)
{
    double differences[2 * WK_PICK_MAX_SMOOTHING] = {0}, errors[2 * WK_PICK_MAX_SMOOTHING] = {0};
    size_t count = 0;
    for (const wk_track *track = first; track <= last; track++)
        if (track != own) {
            wk_event theirs = track_at(track, event->time);
            differences[count] = theirs.velocity / event->velocity - 1;
            errors[count++] = theirs.error;
        }
    double centre = median(differences, count);
    for (size_t k = 0; k < count; k++)
        differences[k] = fabs(differences[k] - centre);
    /* A median of so few deviations is too often small by chance. */
    sort_values(differences, count);
    return (consensus){centre, differences[count * 3 / 4], median(errors, count)};
}

static void steady_event(wk_event *event, consensus around, size_t neighbours)
{
    double own = event->error * event->error, scatter = around.scatter * around.scatter;
    double miss = around.difference * around.difference, expected = own + scatter;
    /* A weak pick far from all its neighbours is noise. A strong one very far is a multiple. */
    bool stray = neighbours >= 4 && miss > 16 * expected &&
                 fabs(around.difference) > (event->evidence < WK_CLEAR_EVIDENCE ? 0.04 : 0.1);
    double geology = fmax(scatter - around.error * around.error, 0) + fmax(miss - 6 * expected, 0);
    double theirs = geology + fmax(scatter, around.error * around.error) * 1.5 / (double)neighbours;
    event->velocity *= 1 + around.difference * (stray ? 1 : own / (own + theirs));
    if (stray)
        event->evidence = fmin(event->evidence, 1);
}

void wk_smooth_laterally(const wk_track *tracks, size_t count, size_t index, size_t reach,
                         wk_event *events)
{
    const wk_track *own = &tracks[index], *first = own - WK_MIN(reach, index);
    const wk_track *last = own + WK_MIN(reach, count - 1 - index);
    for (size_t k = 0; k < own->count; k++) {
        events[k] = own->events[k];
        if (last - first >= 2)
            steady_event(&events[k], ask_neighbours(first, last, own, &events[k]), last - first);
    }
}
