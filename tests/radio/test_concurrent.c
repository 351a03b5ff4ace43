/* Several threads call the libraries at once, and each gets what a call alone gives. */
#include <pthread.h>

#include <wavekern/seismic.h>
#include <wavekern/vmath.h>
#include <wavekern/wgrid.h>

#include "harness/harness.h"

enum { CALLERS = 4, TRACES = 8, SAMPLES = 100, ROWS = 50, SIDE = 24 };

static float noise[TRACES * SAMPLES];
static double uvw[3 * ROWS];

typedef struct {
    wk_status status;
    float powers[SAMPLES], spectrum[SAMPLES / 5], image[SIDE * SIDE];
    char message[200];
} results;

static wk_status call_each_module(results *out)
{
    wk_run alone = {.threads = 1}; /* ThreadSanitizer cannot see inside the OpenMP runtime */
    wk_exp_f32(noise, out->powers, SAMPLES);

    wk_semblance_options scan = wk_semblance_defaults();
    scan.run = alone;
    scan.velocities = (const float[]){2000};
    scan.velocity_count = 1;
    wk_gather gather = {noise, noise, TRACES, 0, {SAMPLES, 0.004, 0}};
    WK_TRY(wk_semblance_f32(&gather, &scan, out->spectrum, 1));

    wk_wgrid_options imaging = wk_wgrid_default_options();
    imaging.run = alone;
    wk_wgrid_coverage coverage = {ROWS, 1, uvw, (const double[]){1e9}, NULL};
    wk_wgrid_field field = {.nx = SIDE, .ny = SIDE, .cell_x = 1e-3, .cell_y = 1e-3};
    return wk_vis_to_dirty_f32(&coverage, &field, &imaging, (const wk_cf32 *)noise, NULL,
                               out->image);
}

static void *caller(void *context)
{
    results *out = context;
    wk_fail(WK_ERROR_DATA, "%s", out->message);
    out->status = call_each_module(out);
    return strcmp(wk_last_error(), out->message) == 0 ? out : NULL;
}

TEST(callers_do_not_disturb_each_other)
{
    static results found[CALLERS], alone;
    pthread_t threads[CALLERS];
    random_fill_f32(noise, TRACES * SAMPLES);
    random_fill_f64(uvw, 3 * ROWS);
    for (int i = 0; i < CALLERS; i++) {
        found[i].message[0] = (char)('a' + i);
        CHECK(pthread_create(&threads[i], NULL, caller, &found[i]) == 0);
    }
    void *kept_message[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        pthread_join(threads[i], &kept_message[i]);
    CHECK_OK(call_each_module(&alone));
    for (int i = 0; i < CALLERS; i++)
        CHECK(kept_message[i] &&
              memcmp((char *)&found[i], (char *)&alone, offsetof(results, message)) == 0);
}
