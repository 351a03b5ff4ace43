/* Model images and masks, from any writer. */
#include <math.h>
#include <string.h>

#include "io/fits/fits.h"

enum { MAX_AXES = 8 };

typedef struct {
    fitsfile *fits;
    const char *path;
    int axes;
    long lengths[MAX_AXES];
    int band_axis, stokes_axis; /* Counted from 1; 0 where there is none. */
} image_file;

static wk_status open_image(image_file *image)
{
    size_t file_bytes = 0;
    WK_TRY(fits_open_path(image->path, &image->fits, &file_bytes));
    int status = 0, bits = 0;
    LONGLONG header = 0, start = 0, end = 0;
    fits_get_img_param(image->fits, MAX_AXES, &bits, &image->axes, image->lengths, &status);
    if (fits_get_hduaddrll(image->fits, &header, &start, &end, &status))
        return fits_failure(status, image->path);
    double bytes = abs(bits) / 8.0;
    for (int axis = 0; axis < WK_MIN(image->axes, MAX_AXES); axis++)
        bytes *= (double)image->lengths[axis];
    if (image->axes < 2 || image->axes > MAX_AXES || bytes <= 0)
        return wk_fail(WK_ERROR_DATA, "%s holds no image in its first header and data unit",
                       image->path);
    if ((double)start + bytes > (double)file_bytes)
        return wk_fail(WK_ERROR_DATA,
                       "%s is cut short or compressed: its image needs %.0f bytes, and it has %zu",
                       image->path, bytes, file_bytes);
    return WK_OK;
}

static size_t plane_pixels(const image_file *image)
{
    return (size_t)image->lengths[0] * (size_t)image->lengths[1];
}

/* `plane` counts in the order of the file. */
static wk_status read_plane(const image_file *image, size_t plane, float *pixels)
{
    int status = 0, any_blank = 0;
    LONGLONG count = (LONGLONG)plane_pixels(image);
    if (fits_read_img_flt(image->fits, 0, 1 + (LONGLONG)plane * count, count, NAN, pixels,
                          &any_blank, &status))
        return fits_failure(status, image->path);
    for (size_t i = 0; any_blank && i < plane_pixels(image); i++)
        pixels[i] = isnan(pixels[i]) ? 0 : pixels[i];
    return WK_OK;
}

static bool is_plain_sin(fitsfile *fits)
{
    static const char *const must_be_zero[] = {"CROTA2", "PC1_2", "PC2_1",   "CD1_2",  "CD2_1",
                                               "PV2_1",  "PV2_2", "PC01_02", "PC02_01"};
    for (size_t i = 0; i < WK_LENGTH(must_be_zero); i++)
        if (fits_number(fits, must_be_zero[i], 0, 0) != 0)
            return false;
    char x[FLEN_VALUE], y[FLEN_VALUE];
    for (int axis = 1; axis <= 2; axis++) {
        fits_text(fits, "CUNIT", axis, x);
        if (*x && strncasecmp(x, "deg", 3) != 0)
            return false;
    }
    if (fits_number(fits, "LONPOLE", 0, 180) != 180 && fits_number(fits, "CRVAL", 2, 0) != 90)
        return false;
    fits_text(fits, "CTYPE", 1, x);
    fits_text(fits, "CTYPE", 2, y);
    return (strcmp(x, "RA---SIN") == 0 || (*x && strcmp(x + 1, "LON-SIN") == 0)) &&
           strstr(y, "-SIN");
}

static wk_status read_sky_axes(const image_file *image, wk_sky_grid *grid)
{
    fitsfile *fits = image->fits;
    if (!is_plain_sin(fits))
        return wk_fail(
            WK_ERROR_DATA,
            "%s: the axes must be RA---SIN and DEC--SIN, in degrees, without rotation or slant",
            image->path);
    fits_scale x = fits_read_scale(fits, 1), y = fits_read_scale(fits, 2);
    x.step = fits_number(fits, "CD1_1", 0,
                         fits_number(fits, "CDELT", 1, NAN) * fits_number(fits, "PC1_1", 0, 1));
    y.step = fits_number(fits, "CD2_2", 0,
                         fits_number(fits, "CDELT", 2, NAN) * fits_number(fits, "PC2_2", 0, 1));
    if (!isfinite(x.value + x.pixel + x.step + y.value + y.pixel + y.step) || x.step == 0 ||
        y.step == 0)
        return wk_fail(WK_ERROR_DATA,
                       "%s: CRVAL, CRPIX or CDELT of a sky axis is missing or unusable",
                       image->path);
    *grid = (wk_sky_grid){
        .pointing = {.ra = x.value * WK_DEGREE, .dec = y.value * WK_DEGREE},
        .width = (size_t)image->lengths[0],
        .height = (size_t)image->lengths[1],
        .cell_x = -x.step * WK_DEGREE,
        .cell_y = y.step * WK_DEGREE,
        .centre_x = x.pixel,
        .centre_y = y.pixel,
        .stokes = {WK_STOKES_I, 1},
        .band_count = 1,
    };
    fits_read_pointing(fits, &grid->pointing);
    return WK_OK;
}

static wk_status read_plane_axis(image_file *image, int axis, wk_sky_grid *grid)
{
    char type[FLEN_VALUE];
    fits_text(image->fits, "CTYPE", axis, type);
    size_t length = (size_t)image->lengths[axis - 1];
    if (!image->band_axis && (strncmp(type, "FREQ", 4) == 0 || strcmp(type, "BAND") == 0)) {
        image->band_axis = axis;
        grid->band_count = length;
    } else if (!image->stokes_axis && strcmp(type, "STOKES") == 0) {
        fits_scale scale = fits_read_scale(image->fits, axis);
        double first = fits_scale_at(&scale, 0);
        if (!(first >= 1 && first + (double)length <= 5 && (length == 1 || scale.step == 1)))
            return wk_fail(WK_ERROR_DATA,
                           "%s: the STOKES axis must hold consecutive ones of I, Q, U and V",
                           image->path);
        image->stokes_axis = axis;
        grid->stokes = (wk_stokes_range){(wk_stokes)(first - 1), length};
    } else if (length > 1) {
        return wk_fail(WK_ERROR_DATA, "%s: axis %d is '%s', where FREQ or STOKES is expected",
                       image->path, axis, type);
    }
    return WK_OK;
}

/* Moves on to the BANDS table where there is one, so this comes last. */
static wk_status read_bands(const image_file *image, wk_sky_grid *grid)
{
    grid->bands = wk_alloc_zeroed(grid->band_count, sizeof *grid->bands);
    if (!grid->bands)
        return WK_ERROR_MEMORY;
    if (!image->band_axis)
        return WK_OK;
    char type[FLEN_VALUE], unit[FLEN_VALUE];
    fits_text(image->fits, "CTYPE", image->band_axis, type);
    fits_text(image->fits, "CUNIT", image->band_axis, unit);
    fits_scale scale = fits_read_scale(image->fits, image->band_axis);
    if (grid->band_count > 1 &&
        (!isfinite(fits_scale_at(&scale, 1)) || (*unit && strcasecmp(unit, "Hz") != 0)))
        return wk_fail(WK_ERROR_DATA, "%s: the FREQ axis needs CRVAL and CDELT, in Hz",
                       image->path);
    for (size_t b = 0; b < grid->band_count; b++)
        grid->bands[b] = (wk_band){fits_scale_at(&scale, b), fabs(scale.step)};
    if (strcmp(type, "BAND") != 0)
        return WK_OK;
    int status = 0;
    fits_movnam_hdu(image->fits, BINARY_TBL, "BANDS", 0, &status);
    for (size_t b = 0; b < grid->band_count; b++) {
        fits_read_col_dbl(image->fits, 1, (LONGLONG)b + 1, 1, 1, 0, &grid->bands[b].frequency, NULL,
                          &status);
        fits_read_col_dbl(image->fits, 2, (LONGLONG)b + 1, 1, 1, 0, &grid->bands[b].width, NULL,
                          &status);
    }
    return status ? fits_failure(status, image->path) : WK_OK;
}

static wk_status read_model(image_file *image, wk_sky_grid *grid, float **pixels)
{
    WK_TRY(open_image(image));
    char unit[FLEN_VALUE];
    fits_text(image->fits, "BUNIT", 0, unit);
    if (*unit && strcasecmp(unit, "Jy") != 0 && strcasecmp(unit, "Jy/pixel") != 0 &&
        strcasecmp(unit, "Jy/pix") != 0 && strcasecmp(unit, "Jy pix-1") != 0)
        return wk_fail(WK_ERROR_DATA,
                       "%s is in %s, but a model must be in Jy/pixel, as NAME-model.fits is",
                       image->path, unit);
    WK_TRY(read_sky_axes(image, grid));
    for (int axis = 3; axis <= image->axes; axis++)
        WK_TRY(read_plane_axis(image, axis, grid));
    size_t planes = grid->stokes.count * grid->band_count;
    *pixels = wk_alloc(planes * plane_pixels(image), sizeof **pixels);
    if (!*pixels)
        return WK_ERROR_MEMORY;
    for (size_t plane = 0; plane < planes; plane++) {
        size_t stokes = plane / grid->band_count, band = plane % grid->band_count;
        size_t stored =
            image->stokes_axis < image->band_axis ? band * grid->stokes.count + stokes : plane;
        WK_TRY(read_plane(image, stored, *pixels + plane * plane_pixels(image)));
    }
    return read_bands(image, grid);
}

wk_status fits_read_sky_model(const char *path, wk_sky_grid *grid, float **pixels)
{
    image_file image = {.path = path};
    *grid = (wk_sky_grid){0};
    *pixels = NULL;
    wk_status status = read_model(&image, grid, pixels);
    fits_close_quietly(image.fits);
    if (status != WK_OK) {
        wk_free(grid->bands);
        wk_free(*pixels);
        grid->bands = NULL;
        *pixels = NULL;
    }
    return status;
}

/* The planes of a mask, in whatever order its axes give them. */
static wk_status read_mask_planes(const image_file *image, float *pixels, uint8_t *mask)
{
    size_t planes = 1, count = plane_pixels(image);
    for (int axis = 2; axis < image->axes; axis++)
        planes *= (size_t)image->lengths[axis];
    for (size_t plane = 0; plane < planes; plane++) {
        WK_TRY(read_plane(image, plane, pixels));
        for (size_t i = 0; i < count; i++) {
            if (plane > 0 && mask[i] != (pixels[i] != 0))
                return wk_fail(
                    WK_ERROR_DATA,
                    "%s: plane %zu differs from the first, but one mask serves all planes",
                    image->path, plane);
            mask[i] = pixels[i] != 0;
        }
    }
    return WK_OK;
}

static wk_status read_mask(image_file *image, wk_sky_grid *grid, uint8_t **mask)
{
    WK_TRY(open_image(image));
    *grid = (wk_sky_grid){.width = (size_t)image->lengths[0], .height = (size_t)image->lengths[1]};
    char type[FLEN_VALUE];
    fits_text(image->fits, "CTYPE", 1, type);
    if (strchr(type, '-'))
        WK_TRY(read_sky_axes(image, grid));
    float *pixels = wk_alloc(plane_pixels(image), sizeof *pixels);
    *mask = wk_alloc(plane_pixels(image), 1);
    wk_status status = pixels && *mask ? read_mask_planes(image, pixels, *mask) : WK_ERROR_MEMORY;
    wk_free(pixels);
    return status;
}

wk_status fits_read_sky_mask(const char *path, wk_sky_grid *grid, uint8_t **mask)
{
    image_file image = {.path = path};
    *mask = NULL;
    wk_status status = read_mask(&image, grid, mask);
    fits_close_quietly(image.fits);
    if (status != WK_OK) {
        wk_free(*mask);
        *mask = NULL;
    }
    return status;
}
