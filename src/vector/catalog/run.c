/* Runs a chain: in tasks for threads, each in blocks, with large outputs streamed to memory.
 *
 * Blocks and tasks are powers of two long, and their results are joined in pairs, so that sums stay
 * pairwise. Neither depends on the number of threads. */
#include <fenv.h>
#include <unistd.h>

#include "core/parallel.h"
#include "vector/catalog/block.h"
#include "vector/catalog/stream.h"

enum { SHORTEST_TASK = 16384, MOST_TASKS = 128, PREFETCH_BYTES = 8192, BURST_BYTES = 1536 };

typedef struct {
    blocking blocks;
    size_t n, task_length;
    bool is_one_copy; /* to a streamed output, so the input serves as the buffer */
    size_t prefetched, prefetched_stride; /* an argument, unless the stride is 0 */
    results *task_results;                /* one for each task */

    fenv_t environment; /* the caller's, if there are other threads */
    atomic_int raised;  /* the floating-point flags of those threads */
} job;

static size_t power_of_two_from(size_t least)
{
    return least <= 1 ? 1 : (size_t)2 << (63 - __builtin_clzll(least - 1));
}

static void run_block(const job *j, workspace *w, size_t first, size_t count, results *out)
{
    const blocking *b = &j->blocks;
    uintptr_t ahead = (uintptr_t)element_at(b, j->prefetched, first) + PREFETCH_BYTES;
    for (size_t byte = 0; byte < count * j->prefetched_stride; byte += LINE)
        __builtin_prefetch((const void *)(ahead + byte));
    if (j->is_one_copy)
        w->outputs[0] = element_at(b, b->chain->steps->slots[0], first);
    else
        run_steps(w, b, first, count, out);
    for (size_t k = 0; k < b->buffered_count; k++)
        WK_TABLE(wk_stream_kernels_f32)
            ->copy(w->outputs[k], element_at(b, b->buffered[k], first),
                   count * b->chain->strides[b->buffered[k]]);
}

/* Reduces `count` sets of partial results into one. */
static void combine(const wk_chain *chain, const results *parts, size_t count, results *out)
{
    for (size_t r = 0; r < chain->result_count; r++) {
        wk_cf64 packed[MOST_TASKS];
        for (size_t part = 0; part < count; part++)
            memcpy((char *)packed + part * chain->results[r].size, &parts[part].of[r],
                   sizeof *packed);
        chain->results[r].combiner->call((void *[]){packed, &out->of[r]}, count);
    }
}

static void run_range(const job *j, workspace *w, size_t first, size_t count, results *out)
{
    const size_t length = j->blocks.length;
    if (j->blocks.chain->result_count && count > length) {
        size_t half = power_of_two_from(count) / 2;
        results halves[2];
        run_range(j, w, first, half, &halves[0]);
        run_range(j, w, first + half, count - half, &halves[1]);
        combine(j->blocks.chain, halves, 2, out);
        return;
    }
    for (size_t done = 0; done < count; done += length)
        run_block(j, w, first + done, WK_MIN(length, count - done), out);
}

/* How many elements of the first streamed output lie before a cache line starts. Blocks that begin
 * there write whole lines. Sums must not depend on addresses, so their blocks stay put. */
static size_t lead_in(const blocking *b)
{
    if (!b->buffered_count || b->chain->result_count)
        return 0;
    return -(uintptr_t)b->arguments[b->buffered[0]] % LINE / b->chain->strides[b->buffered[0]];
}

static void run_task(const job *j, size_t task)
{
    workspace w;
    if (!j->is_one_copy)
        open_workspace(&w, &j->blocks);
    size_t lead = lead_in(&j->blocks), first = lead + task * j->task_length;
    if (task == 0)
        run_range(j, &w, 0, lead, &j->task_results[task]);
    run_range(j, &w, first, WK_MIN(j->task_length, j->n - first), &j->task_results[task]);
    if (j->blocks.buffered_count)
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

static void run_tasks(job *j, results *total)
{
    const wk_chain *chain = j->blocks.chain;
    const wk_run run = {0};
    j->task_length = power_of_two_from(WK_MAX(wk_divide_up(j->n, MOST_TASKS), SHORTEST_TASK));
    size_t tasks = wk_divide_up(j->n - lead_in(&j->blocks), j->task_length);
    size_t useful_threads = 2 * j->n / wk_large_count(chain->bytes + 1, chain->flops);
    int threads = wk_threads_for(&run, WK_MIN(useful_threads, tasks));
    if (threads > 1)
        fegetenv(&j->environment);
    wk_run_tasks(&run, threads, tasks, run_task_as_caller, j);
    if (j->raised)
        feraiseexcept(j->raised);
    combine(chain, j->task_results, tasks, total);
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

static bool is_passed_twice(const blocking *b, size_t argument)
{
    for (size_t a = 0; a < b->chain->argument_count; a++)
        if (a != argument && b->chain->strides[a] && b->arguments[a] == b->arguments[argument])
            return true;
    return false;
}

/* An output that is not read first need not be fetched, if it cannot stay in the cache anyway. */
static void choose_streams(job *j)
{
    blocking *b = &j->blocks;
    const wk_chain *chain = b->chain;
    size_t fetched_count = 0;
    for (size_t a = 0; a < chain->argument_count; a++) {
        if (!chain->strides[a])
            continue;
        if (chain->first_use[a]->role == WK_ROLE_OUTPUT && !is_passed_twice(b, a) &&
            b->buffered_count < MOST_BUFFERED) {
            b->buffered[b->buffered_count++] = a;
        } else {
            j->prefetched = a;
            fetched_count++;
        }
    }
    /* The core's own prefetcher keeps memory busy with several arrays, but not with one that is
     * read in bursts. */
    j->prefetched_stride = fetched_count == 1 ? chain->strides[j->prefetched] : 0;
    j->is_one_copy = chain->step_count == 1 && b->buffered_count && wk_is_copy(chain->steps);
}

/* While one array moves in a long burst, the others idle. But a block must pay for the calls of its
 * steps, and fill the lines that it streams. */
static size_t burst_length(const blocking *b)
{
    const size_t shortest = WK_MAX(MEMORY_BLOCK / 4, 10 * b->chain->step_count);
    size_t length = MEMORY_BLOCK;
    while (length / 2 >= shortest && length * b->chain->bytes > BURST_BYTES)
        length /= 2;
    for (size_t k = 0; k < b->buffered_count; k++)
        length = WK_MAX(length, LINE / b->chain->strides[b->buffered[k]]);
    return length;
}

static void choose_blocks(job *j)
{
    blocking *b = &j->blocks;
    const wk_chain *chain = b->chain;
    bool fits_cache = j->n < SHORTEST_TASK || j->n * chain->bytes <= last_cache_bytes();
    /* A burst of streaming stores does not overlap the arithmetic, as plain stores do. */
    bool streams = !fits_cache && chain->flops <= 1.35 * (double)chain->bytes;
    if (streams)
        choose_streams(j);

    if (j->is_one_copy ||
        (chain->step_count == 1 && !chain->temporary_count && !b->buffered_count)) {
        /* With no buffers, as long as the function takes without coming back here. */
        const wk_function *f = chain->steps->function;
        b->length = power_of_two_from(wk_large_count(wk_function_bytes(f), f->flops)) / 2;
        j->prefetched_stride = 0;
    } else {
        b->length = streams ? burst_length(b) : fits_cache ? chain->cached_block : MEMORY_BLOCK;
    }
}

static __attribute__((noinline)) void run_in_blocks(const wk_chain *chain, char *const arguments[],
                                                    size_t n, results *total)
{
    results task_results[MOST_TASKS];
    job j = {
        .task_results = task_results, .blocks = {.chain = chain, .arguments = arguments}, .n = n};
    choose_blocks(&j);
    run_tasks(&j, total);
}

static __attribute__((noinline)) void run_at_once(const wk_chain *chain, char *const arguments[],
                                                  size_t n, results *total)
{
    const blocking whole = {chain, arguments, .length = chain->cached_block};
    workspace w;
    open_workspace(&w, &whole);
    run_steps(&w, &whole, 0, n, total);
}

void wk_chain_run(const wk_chain *chain, const void *const arguments[], size_t n)
{
    results total;
    (n <= chain->cached_block ? run_at_once : run_in_blocks)(chain, (char *const *)arguments, n,
                                                             &total);
    for (size_t r = 0; r < chain->result_count; r++)
        memcpy((void *)arguments[chain->results[r].slot], &total.of[r], chain->results[r].size);
}
