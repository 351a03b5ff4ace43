/* Finds kernels in this library's fat binaries, and launches them. */
#include <limits.h>
#include <pthread.h>

#include "gpu/scan.h"
#include "gpu/session.h"

enum { MOST_IMAGES = 64, MOST_KERNELS = 256 };

extern const void *const wk_gpu_images[]; /* ends with NULL */

/* A CUlibrary and its kernels serve every context. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUlibrary libraries[MOST_IMAGES];
static struct known_kernel {
    const char *name;
    CUkernel kernel;
} known[MOST_KERNELS];

static wk_status search_images(const char *name, CUkernel *kernel)
{
    for (size_t i = 0; i < MOST_IMAGES && wk_gpu_images[i]; i++) {
        if (!libraries[i])
            WK_TRY(DRIVER(cuLibraryLoadData, &libraries[i], wk_gpu_images[i], NULL, NULL, 0, NULL,
                          NULL, 0));
        CUresult result = wk_driver.cuLibraryGetKernel(kernel, libraries[i], name);
        if (result != CUDA_ERROR_NOT_FOUND)
            return wk_driver_status(result, name);
    }
    return wk_fail(WK_ERROR_DEVICE, "the GPU kernel %s is not in this build", name);
}

static wk_status find_kernel(const char *name, CUkernel *kernel)
{
    pthread_mutex_lock(&lock);
    struct known_kernel *entry = known;
    while (entry->name && entry->name != name && entry < known + MOST_KERNELS - 1)
        entry++;
    wk_status status = WK_OK;
    if (entry->name == name)
        *kernel = entry->kernel;
    else if ((status = search_images(name, kernel)) == WK_OK)
        *entry = (struct known_kernel){name, *kernel};
    pthread_mutex_unlock(&lock);
    return status;
}

static wk_status launch(CUstream stream, const char *name, size_t blocks, unsigned threads,
                        const void *arguments)
{
    if (blocks > INT32_MAX)
        return wk_fail(WK_ERROR_ARGUMENT, "the job is too large for one launch of %s", name);
    CUkernel kernel = NULL;
    CUfunction function;
    WK_TRY(find_kernel(name, &kernel));
    WK_TRY(DRIVER(cuKernelGetFunction, &function, kernel));
    void *parameters[] = {(void *)arguments};
    return wk_driver_status(wk_driver.cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0,
                                                     stream, parameters, NULL),
                            name);
}

void wk_gpu_launch(wk_gpu *gpu, const char *kernel, size_t blocks, unsigned threads,
                   const void *arguments)
{
    if (wk_gpu_ok(gpu) && blocks > 0)
        wk_gpu_note(gpu, launch(gpu->run.stream, kernel, blocks, threads, arguments));
}

unsigned long long *wk_gpu_start_search(wk_gpu *gpu)
{
    unsigned long long *search = wk_gpu_scratch(gpu, sizeof *search);
    wk_gpu_fill(gpu, search, UCHAR_MAX, sizeof *search);
    return search;
}

bool wk_gpu_found(wk_gpu *gpu, const unsigned long long *search, const void *items,
                  size_t item_bytes, size_t *index, void *item)
{
    unsigned long long first = ULLONG_MAX;
    wk_gpu_download(gpu, &first, search, sizeof first);
    if (first == ULLONG_MAX)
        return false;
    *index = first;
    wk_gpu_download(gpu, item, (const char *)items + first * item_bytes, item_bytes);
    return wk_gpu_ok(gpu);
}

void wk_gpu_exclusive_scan(wk_gpu *gpu, uint32_t *counts, size_t length)
{
    size_t blocks = wk_divide_up(length, SCAN_CHUNK);
    scan_arguments scan = {counts, length, wk_gpu_scratch(gpu, blocks * sizeof *counts)};
    wk_gpu_launch(gpu, "scan_chunk_totals_f32", blocks, SCAN_THREADS, &scan);
    wk_gpu_launch(gpu, "scan_chunks_f32", blocks, SCAN_THREADS, &scan);
}
