#include "common/progress.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double FIRST_DELAY = 0.3, REDRAW_DELAY = 0.1;

static struct {
    const char *label; /* NULL: no bar is wanted */
    double started, next_draw;
    bool visible;
} bar;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_start(const char *label)
{
    progress_clear();
    bar.label = isatty(STDERR_FILENO) ? label : NULL;
    bar.started = seconds_now();
    bar.next_draw = bar.started + FIRST_DELAY;
}

bool progress_update(double fraction, void *unused)
{
    static const char full[] = "##############################";
    enum { WIDTH = sizeof full - 1 };
    (void)unused;
    if (!bar.label || seconds_now() < bar.next_draw)
        return true;
    double elapsed = seconds_now() - bar.started;
    fraction = fmin(fraction, 1);
    if (fraction > 0)
        fprintf(stderr, "\r%s [%-*.*s] %3.0f%%, %.0f s left\033[K", bar.label, WIDTH,
                (int)(fraction * WIDTH), full, 100 * fraction, elapsed * (1 - fraction) / fraction);
    else
        fprintf(stderr, "\r%s, %.0f s so far\033[K", bar.label, elapsed);
    bar.visible = true;
    bar.next_draw = seconds_now() + REDRAW_DELAY;
    return true;
}

void progress_clear(void)
{
    if (bar.visible)
        fputs("\r\033[K", stderr);
    bar.visible = false;
}
