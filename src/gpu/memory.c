/* Device buffers, and the copies of the caller's arrays that live in them. */
#include "gpu/session.h"

/* Small enough that copies overlap compute early, and large enough to fill the card. */
enum { COPIED_BYTES_PER_PIECE = 64 << 20 };

/* A larger piece would run no faster, and its memory would take longer to map. */
enum { DEVICE_BYTES_PER_PIECE = 1 << 30 };

bool wk_gpu_holds(wk_gpu *gpu, const void *array)
{
    /* Unlike its singular twin, this call accepts ordinary host memory, and leaves the type 0. */
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                   CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                   CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    unsigned type = 0, managed = 0;
    int card = gpu->device;
    if (array)
        GPU_CALL(gpu, cuPointerGetAttributes, WK_LENGTH(asked), asked,
                 (void *[]){&type, &managed, &card}, device_address(array));
    if (type == CU_MEMORYTYPE_DEVICE && !managed && card != gpu->device)
        wk_gpu_note(gpu,
                    wk_fail(WK_ERROR_ARGUMENT, "an array is on GPU %d, but the call runs on GPU %d",
                            card, gpu->device));
    return type == CU_MEMORYTYPE_DEVICE || managed || !wk_gpu_ok(gpu);
}

size_t wk_gpu_room(wk_gpu *gpu)
{
    size_t unused = 0, total = 0;
    cuuint64_t pooled = 0, in_use = 0;
    GPU_CALL(gpu, cuMemGetInfo, &unused, &total);
    GPU_CALL(gpu, cuMemPoolGetAttribute, gpu->pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &pooled);
    GPU_CALL(gpu, cuMemPoolGetAttribute, gpu->pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &in_use);
    size_t allowed = gpu->memory_limit - WK_MIN(gpu->memory_taken, gpu->memory_limit);
    /* The pool rounds up, and the driver needs some too. */
    return WK_MIN(unused + (pooled - in_use), allowed) / 8 * 7;
}

size_t wk_gpu_piece_size(wk_gpu *gpu, size_t count, size_t device_bytes, size_t copied_bytes)
{
    size_t room = wk_gpu_room(gpu) / 2; /* two pieces are on the card at once */
    if (device_bytes > 0)
        count = WK_MIN(count, WK_MIN(room, DEVICE_BYTES_PER_PIECE) / device_bytes);
    if (copied_bytes > 0)
        count = WK_MIN(count, COPIED_BYTES_PER_PIECE / copied_bytes);
    return WK_MAX(count, 1);
}

static void *allocate(wk_gpu *gpu, CUstream stream, size_t bytes)
{
    if (!wk_gpu_ok(gpu))
        return NULL;
    CUdeviceptr block = 0;
    gpu->status =
        gpu->memory_taken + bytes > gpu->memory_limit
            ? WK_ERROR_MEMORY
            : DRIVER(cuMemAllocFromPoolAsync, &block, WK_MAX(bytes, 1), gpu->pool, stream);
    if (gpu->status == WK_ERROR_MEMORY)
        wk_fail(WK_ERROR_MEMORY, "out of GPU memory: %.4g MB more are needed", (double)bytes / 1e6);
    if (!wk_gpu_ok(gpu))
        return NULL;
    gpu->memory_taken += bytes;
    return (void *)(uintptr_t)block;
}

void *wk_gpu_alloc(wk_gpu *gpu, size_t bytes)
{
    return allocate(gpu, gpu->run.stream, bytes);
}

void wk_gpu_free(wk_gpu *gpu, void *block)
{
    if (block)
        wk_driver.cuMemFreeAsync(device_address(block), gpu->run.stream);
}

/* A buffer of the current piece, which will be delivered to `host` unless that is NULL. */
static void *add_buffer(wk_gpu *gpu, CUstream stream, void *host, size_t bytes)
{
    gpu_buffer *buffer = wk_gpu_ok(gpu) ? wk_alloc(1, sizeof *buffer) : NULL;
    void *device = buffer ? allocate(gpu, stream, bytes) : NULL;
    if (!device) {
        wk_free(buffer);
        wk_gpu_note(gpu, WK_ERROR_MEMORY);
        return NULL;
    }
    *buffer = (gpu_buffer){gpu->current->buffers, device, host, bytes};
    gpu->current->buffers = buffer;
    return device;
}

void wk_gpu_retire(wk_gpu *gpu, gpu_piece *piece, bool always_wait)
{
    if (!wk_gpu_ok(gpu)) /* a copy may be under way that the caller's stream knows nothing of */
        wk_driver.cuStreamSynchronize(gpu->copies);
    while (piece->buffers) {
        gpu_buffer *buffer = piece->buffers;
        if (always_wait || buffer->host)
            GPU_CALL(gpu, cuEventSynchronize, piece->done);
        if (buffer->host)
            wk_gpu_stage_down(gpu, gpu->copies, buffer->host, buffer->device, buffer->bytes);
        wk_gpu_free(gpu, buffer->device);
        gpu->memory_taken -= buffer->bytes;
        piece->buffers = buffer->next;
        wk_free(buffer);
    }
}

/* The upload runs beside the kernels that are already queued; later ones wait for it. */
static void *add_copy(wk_gpu *gpu, gpu_rows rows, void *deliver_to)
{
    void *device = add_buffer(gpu, gpu->copies, deliver_to, rows.bytes * rows.count);
    wk_gpu_stage_up(gpu, gpu->copies, device, rows);
    GPU_CALL(gpu, cuEventRecord, gpu->uploaded, gpu->copies);
    GPU_CALL(gpu, cuStreamWaitEvent, gpu->run.stream, gpu->uploaded, 0);
    return device;
}

const void *wk_gpu_input_rows(wk_gpu *gpu, const void *host, size_t row_bytes, size_t stride,
                              size_t rows)
{
    return add_copy(gpu, (gpu_rows){host, row_bytes, stride, rows}, NULL);
}

const void *wk_gpu_input(wk_gpu *gpu, const void *array, size_t bytes)
{
    return wk_gpu_holds(gpu, array) ? array : wk_gpu_input_rows(gpu, array, bytes, 0, 1);
}

void *wk_gpu_output(wk_gpu *gpu, void *array, size_t bytes)
{
    return wk_gpu_holds(gpu, array) ? array : add_buffer(gpu, gpu->run.stream, array, bytes);
}

void *wk_gpu_update(wk_gpu *gpu, void *array, size_t bytes)
{
    return wk_gpu_holds(gpu, array) ? array : add_copy(gpu, (gpu_rows){array, bytes, 0, 1}, array);
}

void *wk_gpu_scratch(wk_gpu *gpu, size_t bytes)
{
    return add_buffer(gpu, gpu->run.stream, NULL, bytes);
}

void wk_gpu_fill(wk_gpu *gpu, void *device, unsigned char byte, size_t bytes)
{
    GPU_CALL(gpu, cuMemsetD8Async, device_address(device), byte, bytes, gpu->run.stream);
}

void *wk_gpu_zeroed(wk_gpu *gpu, size_t bytes)
{
    void *device = wk_gpu_scratch(gpu, bytes);
    wk_gpu_fill(gpu, device, 0, bytes);
    return device;
}
