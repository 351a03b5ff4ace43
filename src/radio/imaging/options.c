/* Checks the options of wk_image, and chooses the ones that are left to the data. */
#include <math.h>

#include "core/parallel.h"
#include "radio/imaging/job.h"

enum {
    LARGEST_SIDE = 1 << 17,
    SMALLEST_DEFAULT = 256,
    CHEAP_SIDE = 512,
    LARGEST_DEFAULT = 4096,
    DEFAULT_STEP = 64
};

static const double MOST_ITERATIONS = 1e9;
/* Pixels to the finest fringe, by default. */
static const double OVERSAMPLING = 5;
/* A square this wide, in direction cosines, has its corners above the horizon. */
static const double WIDEST_FIELD = 1.4;

wk_image_options wk_image_default_options(void)
{
    return (wk_image_options){.accuracy = 1e-4,
                              .max_uv = INFINITY,
                              .bands = 1,
                              .clean = {.gain = 0.1, .major_gain = 0.8}};
}

void wk_clean_default_limits(wk_clean_options *options)
{
    options->iterations = 100000;
    if (options->threshold == 0 && options->auto_threshold == 0)
        options->auto_threshold = 3;
}

static wk_status check_range(const char *name, double value, double least, double most)
{
    if (value >= least && value <= most)
        return WK_OK;
    if (isinf(most))
        return wk_fail(WK_ERROR_ARGUMENT, "%s is %g; it must be %g or more", name, value, least);
    return wk_fail(WK_ERROR_ARGUMENT, "%s is %g; it must be from %g to %g", name, value, least,
                   most);
}

static wk_status check_clean(const wk_image_options *options)
{
    const wk_clean_options *clean = &options->clean;
    WK_TRY(check_range("the number of iterations", (double)clean->iterations, 0, MOST_ITERATIONS));
    WK_TRY(check_range("the gain", clean->gain, 1e-4, 1));
    WK_TRY(check_range("the major gain", clean->major_gain, 0.01, 1));
    WK_TRY(check_range("the threshold", clean->threshold, 0, INFINITY));
    WK_TRY(check_range("the automatic threshold", clean->auto_threshold, 0, 1e6));
    if (clean->mask) {
        WK_TRY(check_range("the mask's width", (double)clean->mask_width, 1, LARGEST_SIDE));
        WK_TRY(check_range("the mask's height", (double)clean->mask_height, 1, LARGEST_SIDE));
    }
    if (clean->mask && options->width &&
        (clean->mask_width != options->width || clean->mask_height != options->height))
        return wk_fail(WK_ERROR_ARGUMENT,
                       "the mask has %zu x %zu pixels, but the image has %zu x %zu",
                       clean->mask_width, clean->mask_height, options->width, options->height);
    return WK_OK;
}

wk_status wk_image_check_options(const wk_vis_source *source, const wk_image_options *options)
{
    WK_TRY(wk_check_run(&options->run));
    WK_TRY(wk_gridder_check_accuracy(options->accuracy));
    if (options->width || options->height) {
        WK_TRY(check_range("the width", (double)options->width, 1, LARGEST_SIDE));
        WK_TRY(check_range("the height", (double)options->height, 1, LARGEST_SIDE));
    }
    if (options->cell != 0)
        WK_TRY(check_range("the cell, in radians,", options->cell, 1e-20, 1));
    WK_TRY(check_range("the weighting", options->weighting, WK_WEIGHT_NATURAL, WK_WEIGHT_BRIGGS));
    WK_TRY(check_range("the robustness", options->robust, -5, 5));
    WK_TRY(check_range("the taper, in radians,", options->taper, 0, WK_PI));
    WK_TRY(check_range("the least uv distance", options->min_uv, 0, INFINITY));
    WK_TRY(check_range("the greatest uv distance", options->max_uv, options->min_uv, INFINITY));
    WK_TRY(check_clean(options));
    const wk_team *team = &options->team;
    if (team->size > 1 && (team->rank >= team->size || !team->combine))
        return wk_fail(WK_ERROR_ARGUMENT,
                       "a team needs a rank below its size, and a function to combine with");
    if (!source->read || source->stokes.count == 0 ||
        source->stokes.first + source->stokes.count > WK_MAX_STOKES)
        return wk_fail(
            WK_ERROR_ARGUMENT,
            "a source needs a function to read with, and Stokes parameters among I, Q, U and V");
    return WK_OK;
}

/* Rounds down to two digits in arcseconds, so that the cell can be typed again. */
static double round_cell(double radians)
{
    double digit = pow(10, floor(log10(radians / WK_ARCSEC)) - 1);
    return floor(radians / WK_ARCSEC / digit) * digit * WK_ARCSEC;
}

/* Twice the fringe of the shortest baseline, which is about the primary beam of a compact array,
 * but beyond a cheap size, not many more pixels than there are samples to fill them. */
static size_t default_side(const wk_uv_extent *extent, double cell, double samples)
{
    double side = fmin(2 * extent->inverse_distance / cell, fmax(2 * sqrt(samples), CHEAP_SIDE));
    return wk_round_up((size_t)fmax(SMALLEST_DEFAULT, fmin(side, LARGEST_DEFAULT)), DEFAULT_STEP);
}

/* A cell in the wrong unit opens a field whose w-planes may take hours. There is one plane or
 * more for each turn of the w term at the image's corner. A taper is a reason for a coarse cell. */
static wk_status check_coarse_cell(const wk_uv_extent *extent, double taper,
                                   const wk_image_result *result)
{
    const double most_undersampling = 10, most_pixels = 0x1p30;
    const wk_sky_grid *grid = &result->grid;
    double corner = fmin(hypot((double)grid->width, (double)grid->height) * grid->cell_x / 2, 1);
    double planes = extent->w * (1 - sqrt(1 - corner * corner));
    if (grid->cell_x <= fmax(most_undersampling * result->largest_cell, taper) ||
        planes * (double)grid->width * (double)grid->height <= most_pixels)
        return WK_OK;
    return wk_fail(WK_ERROR_ARGUMENT,
                   "a cell of %.4garcsec is %.0f times too coarse for the longest baselines, and "
                   "its field needs over %.0f w-planes: use about %.4garcsec, or taper or limit "
                   "the uv distance",
                   grid->cell_x / WK_ARCSEC, grid->cell_x / result->largest_cell, planes,
                   result->suggested_cell / WK_ARCSEC);
}

wk_status wk_image_choose_grid(const wk_image_options *options, const wk_uv_extent *extent,
                               wk_image_result *result)
{
    if (!(extent->distance > 0 && extent->distance < 1e15))
        return wk_fail(
            WK_ERROR_DATA,
            "the longest baseline is %g wavelengths: the uv coordinates are missing or damaged",
            extent->distance);
    wk_sky_grid *grid = &result->grid;
    result->largest_cell = 1 / (2 * fmax(extent->u, extent->v));
    result->suggested_cell = round_cell(1 / (OVERSAMPLING * extent->distance));
    double cell = options->cell != 0 ? options->cell : result->suggested_cell;
    grid->width = options->clean.mask ? options->clean.mask_width : options->width;
    grid->height = options->clean.mask ? options->clean.mask_height : options->height;
    if (grid->width == 0 || grid->height == 0) {
        size_t side = default_side(extent, cell,
                                   (double)result->counts.used /
                                       (double)(grid->stokes.count * grid->band_count));
        grid->width = grid->height =
            options->cell != 0 ? (size_t)fmin((double)side, WIDEST_FIELD / cell) : side;
    }
    double widest_cell = WIDEST_FIELD / (double)WK_MAX(grid->width, grid->height);
    grid->cell_x = grid->cell_y =
        options->cell == 0 && cell > widest_cell ? round_cell(widest_cell) : cell;
    grid->centre_x = floor((double)grid->width / 2);
    grid->centre_y = floor((double)grid->height / 2);
    return check_coarse_cell(extent, options->taper, result);
}
