/* Runs a kernel, with one pthread for each thread of a block. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "gpu/shim/shim.h"

enum { WARP = 32, MOST_THREADS = 1024, MOST_ARGUMENT_BYTES = 4096 };

typedef struct {
    const shim_kernel *kernel;
    unsigned blocks, threads;
    _Alignas(16) char argument[MOST_ARGUMENT_BYTES];
} launch;

_Thread_local shim_index threadIdx, blockIdx, blockDim, gridDim;
static const launch *running;
static pthread_barrier_t block_barrier, warp_barriers[MOST_THREADS / WARP];

void __syncthreads(void) /* NOLINT(bugprone-reserved-identifier) */
{
    pthread_barrier_wait(&block_barrier);
}

int __syncthreads_or(int vote) /* NOLINT(bugprone-reserved-identifier) */
{
    static bool votes[2][MOST_THREADS];
    static _Thread_local int turn;
    turn = !turn;
    votes[turn][threadIdx.x] = vote;
    __syncthreads();
    return memchr(votes[turn], true, blockDim.x) != NULL;
}

void __syncwarp(void) /* NOLINT(bugprone-reserved-identifier) */
{
    pthread_barrier_wait(&warp_barriers[threadIdx.x / WARP]);
}

void shim_exchange(void *value, size_t bytes, int lane)
{
    static uint64_t offered[2][MOST_THREADS]; /* two in turn, so one barrier is enough */
    static _Thread_local int turn;
    turn = !turn;
    memcpy(&offered[turn][threadIdx.x], value, bytes);
    __syncwarp();
    if (lane >= 0 && lane < WARP)
        memcpy(value, &offered[turn][threadIdx.x / WARP * WARP + lane], bytes);
}

static void *run_thread(void *number)
{
    threadIdx.x = (unsigned)(uintptr_t)number;
    blockDim.x = running->threads;
    gridDim.x = running->blocks;
    /* Backwards, since a kernel may not count on their order. */
    for (blockIdx.x = gridDim.x; blockIdx.x-- > 0; __syncthreads())
        running->kernel->run(running->argument);
    return NULL;
}

static void run_launch(const void *argument)
{
    pthread_t threads[MOST_THREADS];
    pthread_attr_t small_stack;
    running = argument;
    unsigned count = running->threads;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 256 << 10);
    pthread_barrier_init(&block_barrier, NULL, count);
    for (unsigned warp = 0; warp < count / WARP; warp++)
        pthread_barrier_init(&warp_barriers[warp], NULL, WARP);
    for (uintptr_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], &small_stack, run_thread, (void *)i) != 0)
            abort();
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (unsigned warp = 0; warp < count / WARP; warp++)
        pthread_barrier_destroy(&warp_barriers[warp]);
    pthread_barrier_destroy(&block_barrier);
}

/* A library is its fat binary, which starts so. */
struct CUlib_st {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t body_bytes;
};

static const uint32_t FAT_BINARY_MAGIC = 0xBA55ED50;

CUresult cuLibraryLoadData(CUlibrary *library, const void *code, CUjit_option *jitOptions,
                           void **jitOptionsValues, unsigned numJitOptions,
                           CUlibraryOption *libraryOptions, void **libraryOptionValues,
                           unsigned numLibraryOptions)
{
    *library = (CUlibrary)code;
    return (*library)->magic == FAT_BINARY_MAGIC ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE;
}

/* The C twin of a kernel is found only if nvcc put one of that name in this very image. */
CUresult cuLibraryGetKernel(CUkernel *pKernel, CUlibrary library, const char *name)
{
    bool in_image =
        memmem(library, library->header_bytes + library->body_bytes, name, strlen(name) + 1);
    *pKernel = in_image ? dlsym(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD), name) : NULL;
    return *pKernel ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuKernelGetFunction(CUfunction *pFunc, CUkernel kernel)
{
    NEEDS_CONTEXT;
    *pFunc = (CUfunction)kernel;
    return CUDA_SUCCESS;
}

/* WAVEKERN_SHIM_LOG names a file that gets a line for each launch. */
static void log_launch(const shim_kernel *kernel)
{
    const char *path = getenv("WAVEKERN_SHIM_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    Dl_info symbol;
    if (log && dladdr(kernel, &symbol))
        fprintf(log, "%s\n", symbol.dli_sname);
    if (log)
        fclose(log);
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra)
{
    NEEDS_CONTEXT;
    launch call = {(const shim_kernel *)f, gridDimX, blockDimX, {0}};
    if (!call.blocks || call.blocks > INT32_MAX || call.threads % WARP ||
        call.threads > call.kernel->most_threads ||
        call.kernel->argument_bytes > MOST_ARGUMENT_BYTES)
        return CUDA_ERROR_INVALID_VALUE;
    memcpy(call.argument, kernelParams[0], call.kernel->argument_bytes);
    log_launch(call.kernel);
    shim_enqueue(hStream, run_launch, &call, sizeof call);
    return CUDA_SUCCESS;
}
