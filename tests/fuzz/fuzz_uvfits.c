/* Any bytes are either refused, or give pieces that keep the promises of visibilities.h. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <wavekern/radio_io.h>

static void check_piece(const wk_vis_source *source, const wk_vis_piece *piece)
{
    size_t samples = piece->rows * source->spectra[piece->spectrum].channels;
    const float *vis = piece->vis[0], *weights = piece->weights[0];
    for (size_t i = 0; i < samples; i++)
        if (!isfinite(vis[2 * i]) || !isfinite(vis[2 * i + 1]) || !isfinite(weights[i]) ||
            weights[i] < 0)
            abort();
    for (size_t i = 0; i < 3 * piece->rows; i++)
        if (!isfinite(piece->uvw[i]))
            abort();
}

static void read_everything(wk_visfile *file)
{
    wk_vis_extent extent;
    wk_vis_source source;
    if (wk_visfile_extent(file, &extent) != WK_OK ||
        wk_visfile_source(file, NULL, &source) != WK_OK)
        return;
    wk_vis_piece piece;
    for (size_t row = 0; row < source.rows; row += piece.rows) {
        if (source.read(source.context, row, source.rows, &piece) != WK_OK)
            abort();
        check_piece(&source, &piece);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *parser; /* without it every input would be refused, and pass */
    if (wk_load_module("fits", "CFITSIO", &parser) != WK_OK)
        abort();
    int descriptor = memfd_create("input", 0);
    if (descriptor < 0 || write(descriptor, data, size) != (ssize_t)size)
        abort();
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    wk_visfile *file = NULL;
    if (wk_visfile_open(path, &file) == WK_OK)
        read_everything(file);
    else if (wk_last_error()[0] == '\0')
        abort();
    wk_visfile_close(file);
    close(descriptor);
    return 0;
}
