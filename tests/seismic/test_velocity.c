#include <math.h>

#include "fixtures.h"

static double function_at(const wk_velocity_function *function, double time)
{
    const wk_pick *picks = function->picks;
    for (size_t k = 1; k < function->count; k++)
        if (time >= picks[k - 1].time && time < picks[k].time)
            return picks[k - 1].velocity + (picks[k].velocity - picks[k - 1].velocity) *
                                               (time - picks[k - 1].time) /
                                               (picks[k].time - picks[k - 1].time);
    return picks[time < picks[0].time ? 0 : function->count - 1].velocity;
}

TEST(velocity_is_linear_in_time_and_sloth_between_cdps)
{
    enum { FUNCTIONS = 5, PICKS = 6, SAMPLES = 2500 };
    wk_pick picks[FUNCTIONS][PICKS];
    wk_velocity_function functions[FUNCTIONS];
    for (int f = 0; f < FUNCTIONS; f++) {
        for (int k = 0; k < PICKS; k++)
            picks[f][k] = (wk_pick){k + random_between(-0.5, 0.4), random_between(1400, 5000), 0};
        functions[f] = (wk_velocity_function){10.0 * f, picks[f], 1 + random_below(PICKS)};
    }
    wk_time_axis axis = {SAMPLES, 0.002, -0.1};
    float *got = new_floats(SAMPLES);
    for (int cdp = -5; cdp < 50; cdp++) {
        CHECK_OK(wk_velocity_at_f32(functions, FUNCTIONS, cdp, axis, got));
        double place = fmin(fmax(cdp / 10.0, 0), FUNCTIONS - 1);
        int left = (int)fmin(place, FUNCTIONS - 2);
        for (int i = 0; i < SAMPLES; i++) {
            double a = function_at(&functions[left], axis.t0 + i * axis.dt);
            double b = function_at(&functions[left + 1], axis.t0 + i * axis.dt);
            CHECK_NEAR(got[i], 1 / sqrt((left + 1 - place) / (a * a) + (place - left) / (b * b)),
                       2e-3);
        }
    }
}

TEST(faulty_functions_are_named)
{
    wk_time_axis axis = {1, 0.004, 0};
    wk_pick picks[] = {{1, 2000, 0}, {1, 2100, 0}, {2, -1, 0}};
    wk_velocity_function functions[] = {{7, picks, 2}, {7, picks + 1, 2}, {9, picks, 0}};
    float out;
    CHECK_FAILS(wk_velocity_at_f32(functions, 0, 7, axis, &out), WK_ERROR_ARGUMENT, "no velocity");
    CHECK_FAILS(wk_velocity_at_f32(functions, 1, 7, axis, &out), WK_ERROR_ARGUMENT, "out of order");
    CHECK_FAILS(wk_velocity_at_f32(functions, 2, 7, axis, &out), WK_ERROR_ARGUMENT, "and then 7");
    CHECK_FAILS(wk_velocity_at_f32(functions + 1, 1, 7, axis, &out), WK_ERROR_ARGUMENT, "is -1");
    CHECK_FAILS(wk_velocity_at_f32(functions + 2, 1, 7, axis, &out), WK_ERROR_ARGUMENT, "no picks");
}

TEST(dix_recovers_the_layers_in_place)
{
    enum { SAMPLES = 400 };
    float layers[SAMPLES], field[SAMPLES] = {1500};
    double moment = 0;
    for (int i = 1; i < SAMPLES; i++) {
        layers[i] = i % 50 == 1 ? (float)random_between(1500, 5000) : layers[i - 1];
        moment += (double)layers[i] * layers[i];
        field[i] = (float)sqrt(moment / i);
    }
    field[SAMPLES - 1] /= 2; /* no real layer does this */
    CHECK_OK(wk_interval_velocity_f32(field, (wk_time_axis){SAMPLES, 0.004, 0}, field));
    for (int i = 1; i < SAMPLES; i++)
        CHECK_NEAR(field[i], layers[i], 1);
}
