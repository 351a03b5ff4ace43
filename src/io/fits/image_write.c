/* Sky images: axes RA, DEC, FREQ and STOKES, in the SIN projection. */
#include <math.h>
#include <string.h>

#include "io/fits/fits.h"

static void write_sky_axes(fitsfile *fits, const wk_sky_grid *grid, int *status)
{
    const wk_pointing *pointing = &grid->pointing;
    bool equatorial = wk_pointing_is_equatorial(pointing);
    bool galactic = strcmp(pointing->frame, "GALACTIC") == 0;
    double longitude = fmod(pointing->ra / WK_DEGREE, 360);
    fits_write_axis(fits, 1,
                    equatorial ? "RA---SIN"
                    : galactic ? "GLON-SIN"
                               : "XLON-SIN",
                    "deg",
                    (fits_scale){longitude < 0 ? longitude + 360 : longitude, grid->centre_x,
                                 -grid->cell_x / WK_DEGREE},
                    status);
    fits_write_axis(
        fits, 2,
        equatorial ? "DEC--SIN"
        : galactic ? "GLAT-SIN"
                   : "XLAT-SIN",
        "deg", (fits_scale){pointing->dec / WK_DEGREE, grid->centre_y, grid->cell_y / WK_DEGREE},
        status);
    /* The default differs at the pole itself, and would turn the image round. */
    fits_put_number(fits, "LONPOLE", 0, 180, status);
}

/* False where no linear axis describes the bands to a twentieth of their spacing. */
static bool find_frequency_scale(const wk_sky_grid *grid, fits_scale *scale)
{
    const wk_band *bands = grid->bands;
    size_t last = grid->band_count - 1;
    double step =
        last ? (bands[last].frequency - bands[0].frequency) / (double)last : bands[0].width;
    *scale = (fits_scale){bands[0].frequency, 0, step != 0 ? step : 1};
    for (size_t b = 1; b < last; b++)
        if (fabs(fits_scale_at(scale, b) - bands[b].frequency) > 0.05 * fabs(step))
            return false;
    return true;
}

static void write_band_table(fitsfile *fits, const wk_sky_grid *grid, int *status)
{
    fits_create_tbl(fits, BINARY_TBL, 0, 2, (char *[]){"FREQ", "WIDTH"}, (char *[]){"1D", "1D"},
                    (char *[]){"Hz", "Hz"}, "BANDS", status);
    for (size_t b = 0; b < grid->band_count; b++) {
        fits_write_col_dbl(fits, 1, (LONGLONG)b + 1, 1, 1, &grid->bands[b].frequency, status);
        fits_write_col_dbl(fits, 2, (LONGLONG)b + 1, 1, 1, &grid->bands[b].width, status);
    }
}

/* The table in which CASA keeps a beam for each plane. */
static void write_beam_table(fitsfile *fits, const wk_sky_grid *grid, const wk_beam *beams,
                             int *status)
{
    fits_create_tbl(fits, BINARY_TBL, 0, 5, (char *[]){"BMAJ", "BMIN", "BPA", "CHAN", "POL"},
                    (char *[]){"1E", "1E", "1E", "1J", "1J"},
                    (char *[]){"arcsec", "arcsec", "deg", "", ""}, "BEAMS", status);
    fits_write_key_lng(fits, "NCHAN", (LONGLONG)grid->band_count, NULL, status);
    fits_write_key_lng(fits, "NPOL", (LONGLONG)grid->stokes.count, NULL, status);
    for (size_t plane = 0; plane < grid->band_count * grid->stokes.count; plane++) {
        size_t band = plane % grid->band_count, stokes = plane / grid->band_count;
        double row[] = {beams[plane].major / WK_DEGREE * 3600,
                        beams[plane].minor / WK_DEGREE * 3600, beams[plane].angle / WK_DEGREE,
                        (double)band, (double)stokes};
        for (int column = 0; column < 5; column++)
            fits_write_col_dbl(fits, column + 1, (LONGLONG)plane + 1, 1, 1, &row[column], status);
    }
}

/* The header holds the beam of the first plane that has data. */
static void write_brightness(fitsfile *fits, const wk_beam *beams, size_t planes, int *status)
{
    fits_put_text(fits, "BUNIT", 0, beams ? "Jy/beam" : "Jy/pixel", status);
    fits_put_text(fits, "BTYPE", 0, "Intensity", status);
    if (!beams)
        return;
    const wk_beam *beam = beams;
    while (beam < beams + planes - 1 && beam->major == 0)
        beam++;
    fits_put_number(fits, "BMAJ", 0, beam->major / WK_DEGREE, status);
    fits_put_number(fits, "BMIN", 0, beam->minor / WK_DEGREE, status);
    fits_put_number(fits, "BPA", 0, beam->angle / WK_DEGREE, status);
    if (planes > 1)
        fits_write_key_log(fits, "CASAMBM", 1, "the BEAMS table has a beam for each plane", status);
}

wk_status fits_write_sky_image(const char *path, const wk_sky_grid *grid,
                               const wk_fits_image *image)
{
    size_t planes = grid->band_count * grid->stokes.count;
    if (planes == 0)
        return wk_fail(WK_ERROR_ARGUMENT, "%s: an image needs a band and a Stokes parameter",
                       image->path);
    fitsfile *fits = NULL;
    int status = 0;
    fits_create_path(path, &fits, &status);
    if (status)
        return fits_finish_writing(fits, status, image->path);
    long lengths[] = {(long)grid->width, (long)grid->height, (long)grid->band_count,
                      (long)grid->stokes.count};
    fits_create_img(fits, FLOAT_IMG, 4, lengths, &status);
    write_brightness(fits, image->beams, planes, &status);
    write_sky_axes(fits, grid, &status);
    fits_scale frequencies;
    bool even = find_frequency_scale(grid, &frequencies);
    if (even)
        fits_write_axis(fits, 3, "FREQ", "Hz", frequencies, &status);
    else
        fits_write_axis(fits, 3, "BAND", "", (fits_scale){0, 0, 1}, &status);
    fits_write_axis(fits, 4, "STOKES", "", (fits_scale){grid->stokes.first + 1.0, 0, 1}, &status);
    fits_write_pointing(fits, &grid->pointing, &status);
    fits_write_img_flt(fits, 1, 1, lengths[0] * lengths[1] * (long)planes, (float *)image->pixels,
                       &status);
    if (image->beams && planes > 1)
        write_beam_table(fits, grid, image->beams, &status);
    if (!even)
        write_band_table(fits, grid, &status);
    return fits_finish_writing(fits, status, image->path);
}
