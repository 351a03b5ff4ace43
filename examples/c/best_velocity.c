/* Makes a gather with one reflection, and finds its velocity by semblance.
 *
 *     cc best_velocity.c $(pkg-config --cflags --libs wavekern) -lm
 */
#include <math.h>
#include <stdio.h>

#include <wavekern/seismic.h>

enum { TRACES = 48, SAMPLES = 500, VELOCITIES = 60, STEP = 5, TIMES = SAMPLES / STEP };

static const double DT = 0.004, TIME = 1.2, VELOCITY = 2250;
static float data[TRACES][SAMPLES], offsets[TRACES];
static float velocities[VELOCITIES], spectrum[VELOCITIES][TIMES];

static double ricker(double t)
{
    double a = pow(3.14159265 * 25 * t, 2);
    return (1 - 2 * a) * exp(-a);
}

int main(void)
{
    for (int x = 0; x < TRACES; x++) {
        offsets[x] = 100 + 50.0F * x;
        for (int i = 0; i < SAMPLES; i++)
            data[x][i] = (float)ricker(i * DT - hypot(TIME, offsets[x] / VELOCITY));
    }
    for (int v = 0; v < VELOCITIES; v++)
        velocities[v] = 1500 + 25.0F * v;

    wk_gather gather = {
        .data = data[0], .offsets = offsets, .traces = TRACES, .axis = {SAMPLES, DT}};
    wk_semblance_options options = wk_semblance_defaults();
    options.velocities = velocities;
    options.velocity_count = VELOCITIES;
    options.step = STEP;
    if (wk_semblance_f32(&gather, &options, spectrum[0], 1) != WK_OK) {
        fprintf(stderr, "%s\n", wk_last_error());
        return 1;
    }

    long at = lround(TIME / DT / STEP);
    int best = 0;
    for (int v = 1; v < VELOCITIES; v++)
        if (spectrum[v][at] > spectrum[best][at])
            best = v;
    printf("%g m/s at %g s\n", velocities[best], TIME);
    return 0;
}
