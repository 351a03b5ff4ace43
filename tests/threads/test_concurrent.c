/* Several threads call the libraries at once, and each gets what a call alone gives. */
#include <pthread.h>

#include <ipp.h>
#include <wavekern/chain.h>
#include <wavekern/grid.h>
#include <wavekern/seismic.h>
#include <wavekern/seismic_io.h>
#include <wavekern/wgrid.h>

#include "harness/harness.h"

enum { CALLERS = 4, TRACES = 8, SAMPLES = 100, ROWS = 50, SIDE = 24, ROOM = 1024 };

/* ThreadSanitizer cannot see inside the OpenMP runtime. */
static const wk_run ALONE = {.threads = 1};

static float noise[TRACES * SAMPLES];
static double uvw[3 * ROWS];
static const wk_gather GATHER = {noise, noise, TRACES, 0, {SAMPLES, 0.004, 0}};
static wk_chain *shared_chain;
static const char *shared_path;

/* Each fills some of ROOM floats. */
typedef wk_status job(float *out);

typedef struct {
    job *run;
    wk_status status;
    float out[ROOM];
    char message[2];
} caller;

static void *call(void *context)
{
    caller *self = context;
    wk_fail(WK_ERROR_DATA, "%s", self->message);
    self->status = self->run(self->out);
    return strcmp(wk_last_error(), self->message) == 0 ? self : NULL;
}

static void check_together(job *run)
{
    caller callers[CALLERS];
    pthread_t threads[CALLERS];
    void *kept_message[CALLERS];
    float alone[ROOM] = {0}, nothing[ROOM] = {0};
    random_fill_f32(noise, TRACES * SAMPLES);
    random_fill_f64(uvw, 3 * ROWS);
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = (caller){.run = run, .message = {(char)('a' + i)}};
        CHECK(pthread_create(&threads[i], NULL, call, &callers[i]) == 0);
    }
    for (int i = 0; i < CALLERS; i++)
        pthread_join(threads[i], &kept_message[i]);
    CHECK_OK(run(alone));
    CHECK(memcmp((char *)alone, (char *)nothing, sizeof alone) != 0);
    for (int i = 0; i < CALLERS; i++)
        CHECK(kept_message[i] && callers[i].status == WK_OK &&
              memcmp((char *)callers[i].out, (char *)alone, sizeof alone) == 0);
}

static wk_status run_chain(float *out)
{
    wk_chain_run(shared_chain, (const void *[]){noise, out}, TRACES * SAMPLES);
    return WK_OK;
}

TEST(callers_share_a_chain)
{
    enum { X = WK_ARGUMENT_AT(0), SUM, T = WK_TEMPORARY(0) };
    CHECK_OK(
        wk_chain_create((wk_step[]){{"exp_f32", {X, T}}, {"sum_f32", {T, SUM}}}, 2, &shared_chain));
    check_together(run_chain);
    wk_chain_destroy(shared_chain);
}

static wk_status scan(float *out)
{
    wk_semblance_options options = wk_semblance_defaults();
    options.run = ALONE;
    options.velocities = (const float[]){2000};
    options.velocity_count = 1;
    return wk_semblance_f32(&GATHER, &options, out, 1);
}

static wk_status stack(float *out)
{
    float velocities[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        velocities[i] = 2000;
    wk_stack_options plain = wk_stack_defaults();
    wk_crs_options crs = wk_crs_defaults();
    plain.run = crs.run = ALONE;
    crs.aperture = 10;
    crs.surface_velocity = 2000;
    float(*sections)[SAMPLES] = (float(*)[SAMPLES])out;
    WK_TRY(wk_nmo_stack_f32(&GATHER, velocities, &plain, sections[5], 1));
    return wk_crs_stack_f32(
        &(wk_crs_line){&GATHER, (const double[]){0}, 1, 0, 1}, velocities, &crs,
        &(wk_crs_sections){sections[0], sections[1], sections[2], sections[3], sections[4]});
}

static wk_status sum_traces(float *out)
{
    const wk_trace_shift shifts[TRACES] = {{3, 0.5F, 0, 90}, {1, 0.25F, 7, 80}};
    float(*sums)[SAMPLES] = (float(*)[SAMPLES])out;
    return wk_trace_sums_f32(&(wk_masked_traces){noise, noise, TRACES, SAMPLES}, shifts, &ALONE,
                             &(wk_trace_sums){sums[0], sums[1], sums[2], sums[3], SAMPLES}, 1);
}

TEST(callers_process_one_gather)
{
    check_together(scan);
    check_together(stack);
    check_together(sum_traces);
}

static wk_status make_image(float *out)
{
    wk_wgrid_options options = wk_wgrid_default_options();
    options.run = ALONE;
    wk_wgrid_coverage coverage = {ROWS, 1, uvw, (const double[]){1e9}, NULL};
    wk_wgrid_field field = {.nx = SIDE, .ny = SIDE, .cell_x = 1e-3, .cell_y = 1e-3};
    return wk_vis_to_dirty_f32(&coverage, &field, &options, (const wk_cf32 *)noise, NULL, out);
}

static wk_status grid_with_table(float *out)
{
    const wk_cf32 *numbers = (const wk_cf32 *)noise;
    const wk_grid_position positions[] = {{1, 2, 0}, {9, 5, 1}};
    return wk_grid_cf32(&(wk_grid_shape){16, 16, 7, 7, 2}, numbers, positions, numbers,
                        (wk_cf32 *)out, 2, &(wk_grid_options){.run = ALONE});
}

/* Its plans come from the planner that the w-gridder uses. */
static wk_status transform(float *out)
{
    int spec_size, init_size, work_size;
    ippsDFTGetSize_C_32fc(SAMPLES, IPP_FFT_NODIV_BY_ANY, ippAlgHintNone, &spec_size, &init_size,
                          &work_size);
    Ipp8u *spec = ippsMalloc_8u(spec_size), *room = ippsMalloc_8u(init_size + work_size + 1);
    ippsDFTInit_C_32fc(SAMPLES, IPP_FFT_NODIV_BY_ANY, ippAlgHintNone, (void *)spec, room);
    IppStatus status =
        ippsDFTFwd_CToC_32fc((const Ipp32fc *)noise, (Ipp32fc *)out, (void *)spec, room);
    ippsFree(spec);
    ippsFree(room);
    return status == ippStsNoErr ? make_image(out + 2 * SAMPLES) : WK_ERROR_DATA;
}

TEST(callers_grid_and_transform)
{
    check_together(transform);
    check_together(grid_with_table);
}

static wk_status write_and_read(float *out)
{
    wk_trace traces[TRACES] = {0};
    wk_seismic_writer *writer;
    wk_seismic_reader *reader;
    size_t count;
    WK_TRY(wk_seismic_create(
        shared_path, &(wk_seismic_writer_options){.samples = SAMPLES, .dt = 0.004}, &writer));
    WK_TRY(wk_seismic_write(writer, traces, noise, TRACES));
    WK_TRY(wk_seismic_commit(writer));
    WK_TRY(wk_seismic_open(shared_path, NULL, &reader));
    wk_status status = wk_seismic_read(reader, 0, traces, out, TRACES, &count);
    wk_seismic_close(reader);
    return status;
}

TEST(callers_replace_and_read_one_file)
{
    shared_path = test_scratch_path("line.su");
    check_together(write_and_read);
}
