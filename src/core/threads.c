#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

#include "core/parallel.h"

static atomic_int chosen_threads;

wk_status wk_set_threads(int threads)
{
    WK_TRY(wk_check_run(&(wk_run){.threads = threads}));
    chosen_threads = threads;
    return WK_OK;
}

int wk_get_threads(void)
{
    int chosen = chosen_threads;
    return chosen ? chosen : WK_MIN(omp_get_max_threads(), WK_MAX_THREADS);
}

#ifndef KMP_VERSION_MAJOR /* LLVM's runtime mends itself after a fork */
/* libgomp would wait for ever, in the child, on workers that fork() did not copy. */
static void release_workers(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void survive_fork(void)
{
    pthread_atfork(release_workers, NULL, NULL);
}
#endif
