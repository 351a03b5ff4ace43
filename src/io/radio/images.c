/* FITS images, through the FITS module. */
#include "core/common.h"
#include "io/radio/visfile.h"

static wk_status write_each(const wk_sky_grid *grid, const wk_fits_image *images, size_t count,
                            wk_output **outputs)
{
    const wk_fits_module *fits = NULL;
    WK_TRY(wk_fits_module_load(&fits));
    for (size_t i = 0; i < count; i++) {
        WK_TRY(wk_output_open_seekable(images[i].path, &outputs[i]));
        WK_TRY(fits->write_image(wk_output_temporary_path(outputs[i]), grid, &images[i]));
    }
    return WK_OK;
}

wk_status wk_fits_write_images(const wk_sky_grid *grid, const wk_fits_image *images, size_t count,
                               wk_output *companion)
{
    wk_output **outputs = wk_alloc_zeroed(count + 1, sizeof(void *));
    if (!outputs) {
        wk_output_discard(companion);
        return WK_ERROR_MEMORY;
    }
    outputs[count] = companion;
    wk_status status = write_each(grid, images, count, outputs);
    if (status == WK_OK)
        status = wk_output_commit_all(outputs, count + (companion != NULL));
    else
        for (size_t i = 0; i <= count; i++)
            wk_output_discard(outputs[i]);
    wk_free(outputs);
    return status;
}

wk_status wk_fits_read_model(const char *path, wk_sky_grid *grid, float **pixels)
{
    const wk_fits_module *fits = NULL;
    WK_TRY(wk_fits_module_load(&fits));
    return fits->read_model(path, grid, pixels);
}

wk_status wk_fits_read_mask(const char *path, wk_sky_grid *grid, uint8_t **mask)
{
    const wk_fits_module *fits = NULL;
    WK_TRY(wk_fits_module_load(&fits));
    return fits->read_mask(path, grid, mask);
}
