/* CLEAN takes a mask pixel by pixel, so its coordinates, if it has any, must be the image's. */
#include <math.h>

#include "radio/image_request.h"
#include "radio/sky_text.h"

/* How far, in cells, a pixel of the mask may lie from the image's: headers round their numbers. */
static const double TOLERANCE = 0.25;

static wk_status check_centre(const char *path, const wk_sky_grid *grid, const wk_pointing *centre)
{
    size_t x = grid->width / 2, y = grid->height / 2;
    if (wk_pointing_separation(&grid->pointing, centre) <= TOLERANCE * fabs(grid->cell_y) &&
        hypot(grid->centre_x - (double)x, grid->centre_y - (double)y) <= TOLERANCE)
        return WK_OK;
    return wk_fail(WK_ERROR_DATA,
                   "%s has %s at CRPIX (%g, %g), but the image has %s at (%zu, %zu): make the mask "
                   "from a dirty image of this field",
                   path, position_text(&grid->pointing).text, grid->centre_x + 1,
                   grid->centre_y + 1, position_text(centre).text, x + 1, y + 1);
}

static wk_status check_cell(const char *path, const wk_sky_grid *grid, double cell)
{
    double drift = fmax(fabs(grid->cell_x - cell) * (double)grid->width / 2,
                        fabs(grid->cell_y - cell) * (double)grid->height / 2);
    if (drift <= TOLERANCE * cell)
        return WK_OK;
    return wk_fail(
        WK_ERROR_DATA, "%s has cells of %s westward by %s northward, but the image's are %s", path,
        angle_text(grid->cell_x).text, angle_text(grid->cell_y).text, angle_text(cell).text);
}

wk_status image_read_mask(image_request *request, const wk_pointing *centre, uint8_t **mask)
{
    wk_image_options *options = &request->options;
    wk_sky_grid grid;
    WK_TRY(wk_fits_read_mask(request->mask, &grid, mask));
    options->clean.mask = *mask;
    options->clean.mask_width = grid.width;
    options->clean.mask_height = grid.height;
    if (grid.cell_y == 0)
        return WK_OK;
    if (options->cell == 0)
        options->cell = fabs(grid.cell_y);
    WK_TRY(check_cell(request->mask, &grid, options->cell));
    return check_centre(request->mask, &grid, centre);
}
