/* The life of a session: its context, its pieces and its first failure. */
#include "gpu/session.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/parallel.h"

/* The pool keeps freed memory up to one part in this many of the card's. It gives back the rest at
 * every wait, and mapping that again takes longer than most kernels do. */
enum { POOL_KEEPS_ONE_IN = 8 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static wk_gpu *idle;

bool wk_gpu_ok(const wk_gpu *gpu)
{
    return gpu->status == WK_OK;
}

unsigned long long wk_gpu_context(const wk_gpu *gpu)
{
    return gpu->context_id;
}

void wk_gpu_note(wk_gpu *gpu, wk_status status)
{
    if (wk_gpu_ok(gpu))
        gpu->status = status;
}

/* One reference is kept until the process ends. Each call takes another for a moment, since that
 * revives a context that the program has reset. */
static wk_status retain_primary(CUdevice card, CUcontext *context)
{
    static _Atomic(CUcontext) kept;
    WK_TRY(DRIVER(cuDevicePrimaryCtxRetain, context, card));
    bool was_kept = atomic_exchange(&kept, *context) == *context;
    return was_kept ? DRIVER(cuDevicePrimaryCtxRelease, card) : WK_OK;
}

/* The stream's context, or else this thread's, or else the primary one of the chosen card. */
static wk_status find_context(CUstream stream, CUcontext *context)
{
    if (stream && stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD)
        return DRIVER(cuStreamGetCtx, stream, context);
    WK_TRY(DRIVER(cuCtxGetCurrent, context));
    if (*context)
        return WK_OK;
    int cards;
    CUdevice card;
    WK_TRY(DRIVER(cuDeviceGetCount, &cards));
    WK_TRY(DRIVER(cuDeviceGet, &card, (int)(wk_get_card() % (size_t)WK_MAX(cards, 1))));
    return retain_primary(card, context);
}

static wk_status read_memory_limit(size_t *limit)
{
    const char *text = getenv("WAVEKERN_CUDA_MEMORY");
    *limit = SIZE_MAX;
    if (!text || !*text)
        return WK_OK;
    char *end;
    double megabytes = strtod(text, &end);
    if (*end || !(megabytes > 0 && megabytes < 1e9))
        return wk_fail(WK_ERROR_ARGUMENT,
                       "WAVEKERN_CUDA_MEMORY is '%s'; it must be a number of megabytes", text);
    *limit = (size_t)(megabytes * 1e6);
    return WK_OK;
}

static wk_status equip(wk_gpu *gpu)
{
    GPU_CALL(gpu, cuCtxGetDevice, &gpu->device);
    CUmemPoolProps on_card = {.allocType = CU_MEM_ALLOCATION_TYPE_PINNED,
                              .location = {CU_MEM_LOCATION_TYPE_DEVICE, gpu->device}};
    GPU_CALL(gpu, cuMemPoolCreate, &gpu->pool, &on_card);
    size_t unused, total = 0;
    GPU_CALL(gpu, cuMemGetInfo, &unused, &total);
    cuuint64_t kept = total / POOL_KEEPS_ONE_IN;
    GPU_CALL(gpu, cuMemPoolSetAttribute, gpu->pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &kept);
    GPU_CALL(gpu, cuStreamCreate, &gpu->copies, CU_STREAM_NON_BLOCKING);
    CUevent *events[] = {&gpu->uploaded, &gpu->whole_call.done, &gpu->pieces[0].done,
                         &gpu->pieces[1].done};
    for (size_t i = 0; i < WK_LENGTH(events); i++)
        GPU_CALL(gpu, cuEventCreate, events[i], CU_EVENT_DISABLE_TIMING);
    for (size_t i = 0; i < STAGING_SLOTS; i++)
        GPU_CALL(gpu, cuEventCreate, &gpu->slot_free[i], CU_EVENT_DISABLE_TIMING);
    GPU_CALL(gpu, cuMemHostAlloc, (void **)&gpu->staging, STAGING_SLOTS * STAGING_BYTES, 0);
    return gpu->status;
}

static wk_status take_session(CUcontext context, wk_gpu **gpu)
{
    unsigned long long id; /* unlike its address, never reused by another context */
    WK_TRY(DRIVER(cuCtxGetId, context, &id));
    pthread_mutex_lock(&lock);
    wk_gpu **link = &idle;
    while (*link && (*link)->context_id != id)
        link = &(*link)->next_idle;
    *gpu = *link;
    if (*gpu)
        *link = (*gpu)->next_idle;
    pthread_mutex_unlock(&lock);
    if (*gpu)
        return WK_OK;

    wk_gpu fresh = {.context_id = id};
    WK_TRY(equip(&fresh));
    *gpu = wk_alloc(1, sizeof **gpu);
    if (!*gpu)
        return WK_ERROR_MEMORY;
    **gpu = fresh;
    return WK_OK;
}

wk_status wk_gpu_begin(const wk_run *run, wk_gpu **gpu)
{
    CUcontext context;
    size_t limit;
    WK_TRY(read_memory_limit(&limit));
    WK_TRY(wk_driver_load());
    WK_TRY(find_context(run->stream, &context));
    WK_TRY(DRIVER(cuCtxPushCurrent, context));
    wk_status status = take_session(context, gpu);
    if (status != WK_OK) {
        wk_driver.cuCtxPopCurrent(&context);
        return status;
    }
    (*gpu)->run = *run;
    (*gpu)->status = WK_OK;
    (*gpu)->memory_limit = limit;
    (*gpu)->memory_taken = 0;
    (*gpu)->current = &(*gpu)->whole_call;
    return WK_OK;
}

/* Marks the end of the current piece, and retires the one before it while the card is busy. */
static gpu_piece *close_piece(wk_gpu *gpu)
{
    gpu_piece *other = &gpu->pieces[gpu->current == &gpu->pieces[0]];
    GPU_CALL(gpu, cuEventRecord, gpu->current->done, gpu->run.stream);
    wk_gpu_retire(gpu, other, true); /* the wait keeps the host at most one piece ahead */
    return other;
}

bool wk_gpu_next_piece(wk_gpu *gpu, size_t done, size_t count)
{
    gpu->current = close_piece(gpu);
    if (wk_gpu_ok(gpu))
        wk_gpu_note(gpu, wk_report(&gpu->run, (double)done / (double)count));
    return wk_gpu_ok(gpu);
}

void wk_gpu_wait(wk_gpu *gpu)
{
    GPU_CALL(gpu, cuStreamSynchronize, gpu->run.stream);
}

wk_status wk_gpu_end(wk_gpu *gpu)
{
    close_piece(gpu);
    GPU_CALL(gpu, cuEventRecord, gpu->whole_call.done, gpu->run.stream);
    wk_gpu_retire(gpu, gpu->current, false);
    wk_gpu_retire(gpu, &gpu->whole_call, false);
    wk_status status = gpu->status;

    CUcontext context;
    wk_driver.cuCtxPopCurrent(&context);
    pthread_mutex_lock(&lock);
    gpu->next_idle = idle;
    idle = gpu;
    pthread_mutex_unlock(&lock);
    return status;
}
