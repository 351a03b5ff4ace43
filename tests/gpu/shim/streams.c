/* One device with one context, and streams that put off their work for as long as CUDA allows. */
#include <pthread.h>
#include <stdlib.h>

#include "gpu/shim/shim.h"

typedef struct operation {
    struct operation *next;
    void (*work)(const void *);
    _Alignas(16) char argument[];
} operation;

struct CUstream_st {
    operation *first, *last;
    size_t queued, done;
};

struct CUevent_st {
    CUstream stream;
    size_t position;
};

enum { MOST_STREAMS = 64 };
static struct CUstream_st streams[MOST_STREAMS]; /* the first is the default stream */
static size_t stream_count = 1;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static CUstream resolve(CUstream stream)
{
    return (uintptr_t)stream <= (uintptr_t)CU_STREAM_PER_THREAD ? streams : stream;
}

void shim_enqueue(CUstream stream, void work(const void *), const void *argument, size_t bytes)
{
    operation *added = calloc(1, sizeof *added + bytes);
    if (!added)
        abort();
    added->work = work;
    memcpy(added->argument, argument, bytes);
    stream = resolve(stream);
    pthread_mutex_lock(&lock);
    *(stream->first ? &stream->last->next : &stream->first) = added;
    stream->last = added;
    stream->queued++;
    pthread_mutex_unlock(&lock);
}

static void run_until(const void *argument)
{
    const struct CUevent_st *event = argument;
    while (event->stream->done < event->position && event->stream->first) {
        operation *next = event->stream->first;
        event->stream->first = next->next;
        next->work(next->argument);
        event->stream->done++;
        free(next);
    }
}

CUresult cuEventSynchronize(CUevent hEvent)
{
    pthread_mutex_lock(&lock);
    shim_expose_device_memory(true);
    run_until(hEvent);
    shim_expose_device_memory(false);
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream hStream)
{
    return cuEventSynchronize(&(struct CUevent_st){resolve(hStream), SIZE_MAX});
}

void shim_drain(void)
{
    for (size_t i = 0; i < MOST_STREAMS; i++)
        cuStreamSynchronize(&streams[i]);
}

CUresult cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned Flags)
{
    shim_enqueue(hStream, run_until, hEvent, sizeof *hEvent);
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream)
{
    NEEDS_CONTEXT;
    pthread_mutex_lock(&lock);
    *hEvent = (struct CUevent_st){resolve(hStream), resolve(hStream)->queued};
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags)
{
    NEEDS_CONTEXT;
    *phEvent = malloc(sizeof **phEvent);
    if (!*phEvent)
        return CUDA_ERROR_OUT_OF_MEMORY;
    **phEvent = (struct CUevent_st){streams, 0};
    return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags)
{
    NEEDS_CONTEXT;
    size_t index = __atomic_fetch_add(&stream_count, 1, __ATOMIC_RELAXED);
    *phStream = index < MOST_STREAMS ? &streams[index] : NULL;
    return *phStream ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}
