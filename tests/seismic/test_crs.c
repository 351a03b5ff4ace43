#include <math.h>

#include "crs_reference.h"

TEST_EACH_ISA(a_search_matches_the_definition)
{
    size_t compared = 0;
    for (size_t samples = 0; samples <= 300; samples += samples < 40         ? 1
                                                        : test_is_emulated() ? 130
                                                                             : 26) {
        crs_case c;
        make_crs_case(&c, samples, samples % 5 ? 8 : 40);
        c.options.run.threads = 2;
        CHECK_OK(wk_crs_search_f32(&c.line, c.trials, c.trial_count, &c.options, &c.state));
        compared += check_crs_case(&c);
    }
    CHECK(compared > 500);
}

enum { GATHERS = 31, FOLD = 20, SAMPLES = 300, MIDDLE = GATHERS / 2 };
static const double VELOCITY = 2000, DIP = -20 * M_PI / 180, PLANE = 850, POINT_X = -90,
                    POINT_Z = 400;

typedef struct {
    wk_gather gathers[GATHERS];
    double midpoints[GATHERS];
    float velocities[GATHERS * SAMPLES];
    wk_crs_options options;
} model;

/* A dipping plane and a point diffractor, under the middle gather at x = 0. */
static model *make_model(double scale)
{
    model *made = guarded_array(sizeof *made, 0);
    for (size_t g = 0; g < GATHERS; g++) {
        double x = made->midpoints[g] = 10 * ((double)g - MIDDLE);
        wk_gather *gather = &made->gathers[g];
        *gather = wavelet_noise_gather(FOLD, (wk_time_axis){SAMPLES, 0.004, 0}, 20, 0.2 * scale);
        for (size_t k = 0; k < FOLD; k++) {
            double h = gather->offsets[k] / 2;
            add_wavelet(gather, k, 2 * hypot(PLANE + x * sin(DIP), h * cos(DIP)) / VELOCITY, scale);
            add_wavelet(gather, k,
                        (hypot(x - h - POINT_X, POINT_Z) + hypot(x + h - POINT_X, POINT_Z)) /
                            VELOCITY,
                        scale);
        }
    }
    for (size_t i = 0; i < GATHERS * SAMPLES; i++)
        made->velocities[i] = 1950;
    made->options = wk_crs_defaults();
    made->options.aperture = 125;
    made->options.surface_velocity = VELOCITY;
    made->options.max_curvature = 1.0 / 300;
    return made;
}

static wk_crs_sections stack_of(const model *earth, size_t skipped, size_t first, size_t count)
{
    size_t size = count * SAMPLES;
    wk_crs_sections out = {new_floats(size), new_floats(size), new_floats(size), new_floats(size),
                           new_floats(size)};
    wk_crs_line line = {earth->gathers + skipped, earth->midpoints + skipped, GATHERS - skipped,
                        first - skipped, count};
    CHECK_OK(wk_crs_stack_f32(&line, earth->velocities, &earth->options, &out));
    return out;
}

TEST_EACH_ISA(attributes_of_a_plane_and_a_point_at_any_scale)
{
    double scale = pow(10, random_between(-24, 22)), range = hypot(POINT_X, POINT_Z);
    wk_crs_sections got = stack_of(make_model(scale), 0, MIDDLE, 1);
    long plane = lround(2 * PLANE / VELOCITY / 0.004), point = lround(2 * range / VELOCITY / 0.004);
    CHECK_NEAR(got.angle[plane], DIP * 180 / M_PI, 1);
    CHECK_NEAR(got.normal_curvature[plane], 0, 2e-4);
    CHECK_NEAR(got.nip_curvature[plane] * PLANE, 1, 0.1);
    CHECK_NEAR(got.angle[point], atan(-POINT_X / POINT_Z) * 180 / M_PI, 1.2);
    CHECK_NEAR(got.normal_curvature[point] * range, 1, 0.2);
    CHECK_NEAR(got.nip_curvature[point] * range, 1, 0.1);
    CHECK_NEAR(got.stack[point] / scale, 0.9, 0.15);
    CHECK(got.coherence[plane] > 0.7 && got.coherence[160] < 0.05);
}

TEST(pieces_and_threads_give_the_same_bits)
{
    model *earth = make_model(1);
    earth->options.run.threads = 3;
    wk_crs_sections whole = stack_of(earth, 0, 18, 4);
    earth->options.run.threads = 1;
    wk_crs_sections piece = stack_of(earth, 7, 20, 1);
    for (size_t i = 0; i < SAMPLES; i++)
        CHECK(piece.stack[i] == whole.stack[2 * SAMPLES + i] &&
              piece.angle[i] == whole.angle[2 * SAMPLES + i]);
}

TEST(bad_arguments_are_named)
{
    model *good = make_model(1), *earth = guarded_array(sizeof *earth, 0);
    wk_crs_line line = {earth->gathers, earth->midpoints, GATHERS, 0, 1};
#define REFUSES(change, words)                                                                     \
    *earth = *good, change,                                                                        \
    CHECK_FAILS(wk_crs_stack_f32(&line, earth->velocities, &earth->options, NULL),                 \
                WK_ERROR_ARGUMENT, words)
    REFUSES(earth->options.window = 10, "odd");
    REFUSES(earth->options.aperture = 0, "aperture");
    REFUSES(earth->options.surface_velocity = NAN, "surface velocity");
    REFUSES(earth->options.max_angle = 90, "angle");
    REFUSES(earth->midpoints[3] = earth->midpoints[2], "must increase");
    REFUSES(earth->gathers[2].axis.t0 = 1, "time axes");
    REFUSES(earth->velocities[9] = 0, "velocity 9");
    REFUSES(line.first = GATHERS, "do not fit");
}
