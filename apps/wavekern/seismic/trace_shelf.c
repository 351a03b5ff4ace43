#include "seismic/trace_shelf.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    int32_t cdp;
    uint32_t place; /* in the file */
} label;

typedef struct {
    wk_trace trace;
    float samples[];
} record;

struct trace_shelf {
    size_t samples;
    pthread_mutex_t lock;
    FILE *file;
    label *labels;
    size_t count, capacity;
    char buffer[1 << 17]; /* the file's */
};

wk_status shelf_open(size_t samples, trace_shelf **shelf)
{
    trace_shelf *opened = *shelf = wk_alloc_zeroed(1, sizeof *opened);
    if (!opened)
        return WK_ERROR_MEMORY;
    opened->samples = samples;
    pthread_mutex_init(&opened->lock, NULL);
    WK_TRY(wk_temporary_file(&opened->file));
    setvbuf(opened->file, opened->buffer, _IOFBF, sizeof opened->buffer);
    return WK_OK;
}

void shelf_close(trace_shelf *shelf)
{
    if (!shelf)
        return;
    if (shelf->file)
        fclose(shelf->file);
    free(shelf->labels);
    wk_free(shelf);
}

static wk_status append(trace_shelf *shelf, const wk_trace *trace, const float *samples)
{
    if (shelf->count == shelf->capacity) {
        label *larger = reallocarray(shelf->labels, 2 * shelf->count + 64, sizeof *larger);
        if (!larger)
            return wk_fail(WK_ERROR_MEMORY, "out of memory after %zu cdps", shelf->count);
        shelf->labels = larger;
        shelf->capacity = 2 * shelf->count + 64;
    }
    shelf->labels[shelf->count] = (label){trace->location.cdp, shelf->count};
    shelf->count++;
    bool written = fwrite(trace, sizeof *trace, 1, shelf->file) == 1 &&
                   fwrite(samples, sizeof *samples, shelf->samples, shelf->file) == shelf->samples;
    return written ? WK_OK : wk_temporary_file_failed();
}

wk_status shelf_put(trace_shelf *shelf, const wk_trace *trace, const float *samples)
{
    pthread_mutex_lock(&shelf->lock);
    wk_status status = append(shelf, trace, samples);
    pthread_mutex_unlock(&shelf->lock);
    return status;
}

static int compare_cdps(const void *left, const void *right)
{
    const label *a = left, *b = right;
    return (a->cdp > b->cdp) - (a->cdp < b->cdp);
}

static wk_status copy_out(const trace_shelf *shelf, record *next, size_t bytes, section *output)
{
    for (size_t index = 0; index < shelf->count; index++) {
        off_t position = (off_t)(shelf->labels[index].place * bytes);
        if (pread(fileno(shelf->file), next, bytes, position) != (ssize_t)bytes)
            return wk_temporary_file_failed();
        WK_TRY(section_add_trace(output, next->trace, index, next->samples));
    }
    return WK_OK;
}

wk_status shelf_write(trace_shelf *shelf, section *output)
{
    if (fflush(shelf->file) != 0)
        return wk_temporary_file_failed();
    qsort(shelf->labels, shelf->count, sizeof *shelf->labels, compare_cdps);
    size_t bytes = sizeof(record) + shelf->samples * sizeof(float);
    record *next = wk_alloc(1, bytes);
    wk_status status = next ? copy_out(shelf, next, bytes, output) : WK_ERROR_MEMORY;
    wk_free(next);
    return status;
}
