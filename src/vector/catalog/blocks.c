#include "vector/catalog/blocks.h"

#include <fenv.h>
#include <string.h>
#include <unistd.h>

#include "core/parallel.h"
#include "vector/catalog/stream.h"

/* Blocks and tasks are powers of two long, and their results are joined in pairs, so that sums stay
 * pairwise. Neither depends on the number of threads. */
enum {
    MEMORY_BLOCK = 128,  /* with longer ones, memory would idle between their bursts */
    CACHED_BLOCK = 1024, /* long enough to hide the cost of the calls */
    SHORTEST_TASK = 16384,
    MOST_TASKS = 128,
    MOST_STREAMS = 2,
    LINE = 64,
    PREFETCH_BYTES = 4096
};

/* Room for one result, or one element, of any type. */
typedef wk_cf64 cell;

typedef struct {
    cell of[WK_CHAIN_MAX_RESULTS];
} results;

/* All the buffers of a thread, which leave half of an L1 cache to the arrays passing through.
 * The padding keeps them from lying 4 KB apart, where the core confuses their addresses. */
enum {
    MOST_BUFFERS = WK_CHAIN_MAX_TEMPORARIES + MOST_STREAMS,
    BUFFER_BYTES = sizeof(cell) * MEMORY_BLOCK * MOST_BUFFERS,
    PADDING = 5 * LINE
};

typedef struct {
    const wk_chain *chain;
    char *arguments[WK_CHAIN_MAX_ARGUMENTS];
    size_t strides[WK_CHAIN_MAX_ARGUMENTS]; /* 0 unless the argument is an array */
    size_t n, block, task_length;
    const char *prefetched; /* an array, or NULL */
    size_t prefetched_stride;

    /* Outputs that are made in a buffer, and copied out when the block ends. */
    size_t buffered[MOST_STREAMS], buffered_count;
    bool streams_directly; /* the job is one copy, so its input serves as the buffer */

    const wk_planned_step *reductions[WK_CHAIN_MAX_RESULTS];
    size_t reduction_count;
    results *task_results;

    fenv_t environment; /* the caller's, if there are other threads */
    atomic_int raised;  /* the floating-point flags of those threads */
} job;

/* What one thread works in. */
typedef struct {
    const job *job;
    char *slots[WK_SLOTS];
    char *outputs[MOST_STREAMS];
    _Alignas(LINE) char buffers[BUFFER_BYTES + MOST_BUFFERS * PADDING];
} workspace;

static size_t result_slot(const wk_planned_step *reduction)
{
    return reduction->slots[reduction->function->parameter_count - 1];
}

static size_t result_size(const wk_planned_step *reduction)
{
    return reduction->function->parameters[reduction->function->parameter_count - 1].size;
}

static void open_workspace(workspace *w, const job *j)
{
    w->job = j;
    memset(w->slots, 0, sizeof *w->slots); /* what a step's unused operands name */
    char *next = w->buffers;
    for (size_t t = 0; t < j->chain->temporary_count; t++) {
        w->slots[WK_FIRST_TEMPORARY + t] = next;
        next += j->block * j->chain->temporary_sizes[t] + PADDING;
    }
    for (size_t b = 0; b < j->buffered_count && !j->streams_directly; b++) {
        w->outputs[b] = next;
        next += j->block * j->strides[j->buffered[b]] + PADDING;
    }
}

/* Leaves the buffered outputs in their buffers. */
static void run_steps(workspace *w, size_t first, size_t count, results *out)
{
    const job *j = w->job;
    const wk_chain *chain = j->chain;
    for (size_t a = 0; a < chain->argument_count; a++)
        w->slots[a] = j->strides[a] ? j->arguments[a] + first * j->strides[a] : j->arguments[a];
    for (size_t b = 0; b < j->buffered_count; b++)
        w->slots[j->buffered[b]] = w->outputs[b];
    for (size_t r = 0; r < j->reduction_count; r++)
        w->slots[result_slot(j->reductions[r])] = (char *)&out->of[r];

    for (const wk_planned_step *s = chain->steps; s < chain->steps + chain->step_count; s++) {
        void *operands[WK_MAX_PARAMETERS];
#pragma GCC unroll 8
        for (size_t p = 0; p < WK_MAX_PARAMETERS; p++)
            operands[p] = w->slots[s->slots[p]];
        s->function->call(operands, count);
    }
}

static void prefetch(const job *j, size_t first, size_t count)
{
    uintptr_t ahead = (uintptr_t)j->prefetched + first * j->prefetched_stride + PREFETCH_BYTES;
    for (size_t byte = 0; byte < count * j->prefetched_stride; byte += LINE)
        __builtin_prefetch((const void *)(ahead + byte));
}

static void run_block(workspace *w, size_t first, size_t count, results *out,
                      void (*copy_out)(const void *from, void *to, size_t bytes))
{
    const job *j = w->job;
    if (j->streams_directly) {
        size_t offset = first * j->strides[j->buffered[0]];
        copy_out(j->arguments[j->chain->steps->slots[0]] + offset,
                 j->arguments[j->buffered[0]] + offset, count * j->strides[j->buffered[0]]);
        return;
    }
    prefetch(j, first, count);
    run_steps(w, first, count, out);
    for (size_t b = 0; b < j->buffered_count; b++) {
        size_t stride = j->strides[j->buffered[b]];
        copy_out(w->outputs[b], j->arguments[j->buffered[b]] + first * stride, count * stride);
    }
}

/* Reduces `count` sets of partial results into one. */
static void combine(const job *j, const results *parts, size_t count, results *out)
{
    for (size_t r = 0; r < j->reduction_count; r++) {
        size_t size = result_size(j->reductions[r]);
        cell packed[MOST_TASKS];
        for (size_t part = 0; part < count; part++)
            memcpy((char *)packed + part * size, &parts[part].of[r], sizeof(cell));
        wk_combiner(j->reductions[r]->function)->call((void *[]){packed, &out->of[r]}, count);
    }
}

static size_t power_of_two_from(size_t least)
{
    return least <= 1 ? 1 : (size_t)2 << (63 - __builtin_clzll(least - 1));
}

static void run_range(workspace *w, size_t first, size_t count, results *out)
{
    const job *j = w->job;
    if (j->reduction_count && count > j->block) {
        size_t half = power_of_two_from(count) / 2;
        results halves[2];
        run_range(w, first, half, &halves[0]);
        run_range(w, first + half, count - half, &halves[1]);
        combine(j, halves, 2, out);
        return;
    }
    size_t done = 0;
    do {
        run_block(w, first + done, WK_MIN(j->block, count - done), out,
                  WK_TABLE(wk_stream_kernels_f32)->copy);
        done += j->block;
    } while (done < count);
}

/* How many elements of the first streamed output lie before a cache line starts. Blocks that begin
 * there write whole lines. Sums must not depend on addresses, so their blocks stay put. */
static size_t lead_in(const job *j)
{
    if (!j->buffered_count || j->reduction_count)
        return 0;
    return -(uintptr_t)j->arguments[j->buffered[0]] % LINE / j->strides[j->buffered[0]];
}

static void run_task(const job *j, size_t task)
{
    workspace w;
    open_workspace(&w, j);
    size_t lead = lead_in(j), first = lead + task * j->task_length;
    if (task == 0 && lead)
        run_range(&w, 0, lead, NULL);
    run_range(&w, first, WK_MIN(j->task_length, j->n - first), &j->task_results[task]);
    if (j->buffered_count)
        WK_TABLE(wk_stream_kernels_f32)->finish();
}

/* Other threads round as the caller does, and hand their flags back. */
static void run_task_as_caller(void *context, size_t task, int thread)
{
    job *j = context;
    if (thread == 0) {
        run_task(j, task);
        return;
    }
    fenv_t own;
    fegetenv(&own);
    fesetenv(&j->environment);
    run_task(j, task);
    j->raised |= fetestexcept(FE_ALL_EXCEPT);
    fesetenv(&own);
}

static void run_tasks(job *j, size_t tasks, size_t useful_threads)
{
    const wk_run run = {0};
    int threads = wk_threads_for(&run, WK_MIN(useful_threads, tasks));
    atomic_init(&j->raised, 0);
    if (threads > 1)
        fegetenv(&j->environment);
    wk_run_tasks(&run, threads, tasks, run_task_as_caller, j);
    if (j->raised)
        feraiseexcept(j->raised);
}

static size_t last_cache_bytes(void)
{
    static atomic_long known; /* asking the CPU takes microseconds in a virtual machine */
    if (!known) {
        long reported = sysconf(_SC_LEVEL3_CACHE_SIZE);
        /* Where the cache is larger, many cores share it or it comes in slices. */
        known = reported > 0 ? WK_MIN(reported, 32L << 20) : 32L << 20;
    }
    return known;
}

static bool is_passed_twice(const job *j, size_t argument)
{
    for (size_t a = 0; a < j->chain->argument_count; a++)
        if (a != argument && j->strides[a] && j->arguments[a] == j->arguments[argument])
            return true;
    return false;
}

/* An output that is not read first need not be fetched, if it cannot stay in the cache anyway. */
static void choose_streams(job *j)
{
    const wk_chain *chain = j->chain;
    size_t fetched_count = 0, fetched = 0;
    for (size_t a = 0; a < chain->argument_count; a++) {
        if (!j->strides[a])
            continue;
        if (chain->first_use[a]->role == WK_ROLE_OUTPUT && !is_passed_twice(j, a) &&
            j->buffered_count < MOST_STREAMS) {
            j->buffered[j->buffered_count++] = a;
        } else {
            fetched = a;
            fetched_count++;
        }
    }
    /* The core's own prefetcher keeps memory busy with several arrays, but not with one that is
     * read in bursts. */
    if (fetched_count == 1) {
        j->prefetched = j->arguments[fetched];
        j->prefetched_stride = j->strides[fetched];
    }
    j->streams_directly = chain->step_count == 1 && j->buffered_count && wk_is_copy(chain->steps);
}

static bool needs_buffers(const job *j)
{
    const wk_chain *chain = j->chain;
    return !j->streams_directly &&
           (chain->step_count > 1 || chain->temporary_count || j->buffered_count);
}

static size_t buffered_block(const wk_chain *chain, bool fits_cache)
{
    if (!fits_cache) {
        bool is_wide = chain->step_count == 1 && wk_function_bytes(chain->steps->function) >= 24;
        return is_wide ? MEMORY_BLOCK / 2 : MEMORY_BLOCK;
    }
    size_t block = CACHED_BLOCK, bytes = 0;
    for (size_t t = 0; t < chain->temporary_count; t++)
        bytes += chain->temporary_sizes[t];
    while (block * bytes > BUFFER_BYTES)
        block /= 2;
    return block;
}

/* Returns the bytes that one element of all the arrays takes. */
static size_t start_job(job *j, const wk_chain *chain, const void *const arguments[], size_t n)
{
    size_t bytes = 0;
    j->chain = chain;
    j->n = n;
    j->buffered_count = j->reduction_count = j->prefetched_stride = 0;
    j->prefetched = NULL;
    j->streams_directly = false;
    for (size_t a = 0; a < chain->argument_count; a++) {
        const wk_parameter *use = chain->first_use[a];
        j->arguments[a] = (char *)arguments[a];
        j->strides[a] = use && wk_array_passes(use->role) ? use->size : 0;
        bytes += j->strides[a];
    }
    for (size_t s = 0; s < chain->step_count; s++)
        if (chain->steps[s].function->kind != WK_KIND_ELEMENTWISE)
            j->reductions[j->reduction_count++] = &chain->steps[s];
    return bytes;
}

static double flops_per_element(const wk_chain *chain)
{
    double flops = 0;
    for (size_t s = 0; s < chain->step_count; s++)
        flops += chain->steps[s].function->flops;
    return flops;
}

void wk_chain_run(const wk_chain *chain, const void *const arguments[], size_t n)
{
    job j;
    size_t bytes = start_job(&j, chain, arguments, n);
    bool fits_cache = n < SHORTEST_TASK || n * bytes <= last_cache_bytes();
    /* A burst of streaming stores does not overlap the arithmetic, as plain stores do. */
    bool waits_on_memory = flops_per_element(chain) <= 1.35 * (double)bytes;
    if (!fits_cache && waits_on_memory)
        choose_streams(&j);
    if (needs_buffers(&j)) {
        j.block = buffered_block(chain, fits_cache);
    } else {
        /* As long as the function takes without coming back here. */
        const wk_function *f = chain->steps->function;
        j.block = power_of_two_from(wk_large_count(wk_function_bytes(f), f->flops)) / 2;
        j.prefetched_stride = 0;
    }

    size_t after_lead = n - lead_in(&j);
    j.task_length = power_of_two_from(WK_MAX(wk_divide_up(n, MOST_TASKS), SHORTEST_TASK));
    size_t tasks = WK_MAX(wk_divide_up(after_lead, j.task_length), 1);
    results task_results[MOST_TASKS], total;
    j.task_results = task_results;

    run_tasks(&j, tasks, 2 * n / wk_large_count(bytes + 1, flops_per_element(chain)));

    combine(&j, task_results, tasks, &total);
    for (size_t r = 0; r < j.reduction_count; r++)
        memcpy(j.arguments[result_slot(j.reductions[r])], &total.of[r],
               result_size(j.reductions[r]));
}

static void copy_plainly(const void *from, void *to, size_t bytes)
{
    memcpy(to, from, bytes);
}

/* Where an output takes the place of an input whose elements have another size, the blocks must go
 * in order: forward if the elements shrink, and backward if they grow. */
static void run_resizing(const wk_chain *chain, void *const arguments[], size_t n, bool grows)
{
    job j;
    workspace w;
    start_job(&j, chain, (const void *const *)arguments, n);
    for (size_t a = 0; a < chain->argument_count; a++)
        if (chain->first_use[a]->role == WK_ROLE_OUTPUT)
            j.buffered[j.buffered_count++] = a;
    j.block = MEMORY_BLOCK;
    open_workspace(&w, &j);
    size_t blocks = wk_divide_up(n, j.block);
    for (size_t b = 0; b < blocks; b++) {
        size_t first = (grows ? blocks - 1 - b : b) * j.block;
        run_block(&w, first, WK_MIN(n - first, j.block), NULL, copy_plainly);
    }
}

void wk_call_in_blocks(const wk_function *function, void *const arguments[], size_t n)
{
    const wk_parameter *parameters = function->parameters;
    wk_chain chain = {.step_count = 1, .argument_count = function->parameter_count};
    chain.steps[0].function = function;
    bool grows = false, shrinks = false;
    for (size_t p = 0; p < function->parameter_count; p++) {
        chain.steps[0].slots[p] = p;
        chain.first_use[p] = &parameters[p];
        for (size_t input = 0; input < p; input++) {
            bool replaces =
                parameters[p].role == WK_ROLE_OUTPUT && arguments[p] == arguments[input];
            grows |= replaces && parameters[p].size > parameters[input].size;
            shrinks |= replaces && parameters[p].size < parameters[input].size;
        }
    }
    if (grows || shrinks)
        run_resizing(&chain, arguments, n, grows);
    else
        wk_chain_run(&chain, (const void *const *)arguments, n);
}
