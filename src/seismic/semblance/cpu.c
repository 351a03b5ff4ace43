/* Finds the gathers that can share their moveout, and deals the scans out to threads. */
#include <math.h>
#include <stdlib.h>

#include "core/parallel.h"
#include "seismic/semblance/semblance.h"

enum {
    MAX_SHARED_SAMPLES = 64 << 20, /* in a thread's copy of the gathers that share a scan */
    POINTS_PER_THREAD = 400000,    /* about 40 microseconds of work */
    SCANS_PER_THREAD = 4           /* enough to even out the threads' loads */
};

typedef struct {
    wk_sorted_trace *orders;
    wk_scan_member *members;
    wk_scan *scans;
    size_t scan_count;
    char *workspaces;
    size_t workspace_bytes;
} batch;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_geometry(const void *left, const void *right)
{
    const wk_scan_member *a = left, *b = right;
    if (a->gather->traces != b->gather->traces)
        return COMPARE(a->gather->traces, b->gather->traces);
    if (a->gather->axis.dt != b->gather->axis.dt)
        return COMPARE(a->gather->axis.dt, b->gather->axis.dt);
    if (a->gather->axis.t0 != b->gather->axis.t0)
        return COMPARE(a->gather->axis.t0, b->gather->axis.t0);
    for (size_t i = 0; i < a->gather->traces; i++)
        if (a->order[i].distance != b->order[i].distance)
            return COMPARE(a->order[i].distance, b->order[i].distance);
    return 0;
}

static void sort_members(batch *work, const wk_gather *gathers, float *spectra,
                         size_t spectrum_size, size_t count)
{
    wk_sorted_trace *order = work->orders;
    for (size_t index = 0; index < count; index++) {
        const wk_gather *gather = &gathers[index];
        wk_sort_traces(gather, order);
        work->members[index] = (wk_scan_member){gather, order, spectra + index * spectrum_size};
        order += gather->traces;
    }
    qsort(work->members, count, sizeof *work->members, compare_geometry);
}

/* How many of the members, from the first on, go into one scan. */
static size_t group_size(const wk_semblance_options *options, const wk_scan_member *members,
                         size_t count)
{
    size_t lanes = WK_TABLE(wk_scan_shared_f32)->lanes, size = 1;
    const wk_gather *gather = members->gather;
    /* The shared kernel transposes its gathers first, which a few trials do not repay. */
    if (options->coherence != WK_COHERENCE_SEMBLANCE || wk_trial_count(options) < 8 ||
        gather->traces * (gather->axis.samples + 2 * lanes) * lanes > MAX_SHARED_SAMPLES)
        return 1;
    while (size < WK_MIN(count, lanes) && compare_geometry(members, members + size) == 0)
        size++;
    return 2 * size >= lanes ? size : 1;
}

static const wk_scan_kernel *kernel_for(const wk_scan *scan)
{
    return scan->member_count > 1 ? WK_TABLE(wk_scan_shared_f32) : WK_TABLE(wk_scan_single_f32);
}

/* Each group's trials are cut into `parts` ranges. */
static void list_scans(batch *work, const wk_semblance_options *options, size_t count, size_t parts)
{
    size_t trials = wk_trial_count(options);
    for (size_t first = 0, size; first < count; first += size) {
        size = group_size(options, work->members + first, count - first);
        for (size_t part = 0; part < parts; part++) {
            wk_scan scan = {options, work->members + first, size, trials * part / parts,
                            trials * (part + 1) / parts};
            size_t bytes = kernel_for(&scan)->workspace_bytes(&scan);
            work->workspace_bytes = WK_MAX(work->workspace_bytes, bytes);
            work->scans[work->scan_count++] = scan;
        }
    }
}

/* Every part copies its gathers again, so a group is cut only to keep all threads busy. */
static size_t parts_per_group(const batch *work, const wk_semblance_options *options, size_t count,
                              size_t threads)
{
    size_t groups = 0, parts = 1;
    for (size_t first = 0; first < count; groups++)
        first += group_size(options, work->members + first, count - first);
    while (groups * parts % threads && groups * parts < SCANS_PER_THREAD * threads)
        parts++;
    return WK_MIN(parts, wk_divide_up(wk_trial_count(options), 4));
}

static void raise_to_power(const wk_scan *scan)
{
    size_t length = wk_semblance_samples(scan->members->gather->axis.samples, scan->options->step);
    for (size_t member = 0; member < scan->member_count; member++) {
        float *spectrum = scan->members[member].spectrum;
        for (size_t i = scan->first_trial * length; i < scan->end_trial * length; i++)
            spectrum[i] = powf(spectrum[i], scan->options->power);
    }
}

static void run_scan(void *job, size_t index, int thread)
{
    const batch *work = job;
    const wk_scan *scan = &work->scans[index];
    kernel_for(scan)->run(scan, work->workspaces + thread * work->workspace_bytes);
    if (scan->options->power != 1)
        raise_to_power(scan);
}

static wk_status run_batch(batch *work, const wk_gather *gathers,
                           const wk_semblance_options *options, float *spectra, size_t count)
{
    size_t traces = 0, samples = gathers[0].axis.samples, trials = wk_trial_count(options);
    for (size_t index = 0; index < count; index++)
        traces += gathers[index].traces;
    work->orders = wk_alloc(traces, sizeof *work->orders);
    work->members = wk_alloc(count, sizeof *work->members);
    if (!work->orders || !work->members)
        return WK_ERROR_MEMORY;
    sort_members(work, gathers, spectra, trials * wk_semblance_samples(samples, options->step),
                 count);

    int threads = wk_threads_for(&options->run, traces * samples * trials / POINTS_PER_THREAD);
    size_t parts = parts_per_group(work, options, count, threads);
    work->scans = wk_alloc(count * parts, sizeof *work->scans);
    if (!work->scans)
        return WK_ERROR_MEMORY;
    list_scans(work, options, count, parts);

    threads = (int)WK_MIN((size_t)threads, work->scan_count);
    work->workspaces = wk_alloc(threads, work->workspace_bytes);
    if (!work->workspaces)
        return WK_ERROR_MEMORY;
    return wk_run_tasks(&options->run, threads, work->scan_count, run_scan, work);
}

wk_status wk_semblance_cpu(const wk_gather *gathers, const wk_semblance_options *options,
                           float *spectra, size_t count)
{
    batch work = {0};
    wk_status status = run_batch(&work, gathers, options, spectra, count);
    wk_free(work.orders);
    wk_free(work.members);
    wk_free(work.scans);
    wk_free(work.workspaces);
    return status;
}
