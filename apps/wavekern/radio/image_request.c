#include "radio/image_request.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "radio/arguments.h"

#define NOT_GIVEN LLONG_MIN

static image_request request;
static const char *size, *cell, *weight, *taper, *min_uv, *max_uv, *threshold, *memory;
static long long bands = NOT_GIVEN, iterations = NOT_GIVEN;
static double robust = -INFINITY;
static int cube, ignore_flags, no_preview, json, clean;

static const struct poptOption image_options[] = {
    {"size", 0, POPT_ARG_STRING, &size, 0, "pixels, as 1024 or 1024x768 (default: from the data)",
     "N"},
    {"cell", 0, POPT_ARG_STRING, &cell, 0, "a pixel, as 2arcsec or 0.2mas (default: from the data)",
     "ANGLE"},
    {"stokes", 0, POPT_ARG_STRING, &request.selection.stokes, 0,
     "I (the default), Q, U, V, QU, IQUV, ...", "LETTERS"},
    {"cube", 0, POPT_ARG_NONE, &cube, 0, "a plane for each channel", NULL},
    {"bands", 0, POPT_ARG_LONGLONG, &bands, 0, "share the channels among N planes (default: 1)",
     "N"},
    {"accuracy", 0, POPT_ARG_DOUBLE, &request.options.accuracy, 0,
     "relative error, down to 1e-7 (default: 1e-4)", "EPSILON"},
    POPT_TABLEEND};

static const struct poptOption selection_options[] = {
    {"field", 0, POPT_ARG_STRING, &request.selection.field, 0,
     "a number or a name (default: the first with rows)", "FIELD"},
    {"windows", 0, POPT_ARG_STRING, &request.selection.windows, 0,
     "spectral windows or IFs from 0, as 0,2-5", "LIST"},
    {"channels", 0, POPT_ARG_STRING, &request.selection.channels, 0,
     "channels of each window from 0, as 4-59", "LIST"},
    {"column", 0, POPT_ARG_STRING, &request.selection.column, 0,
     "default: CORRECTED_DATA if there is one, or DATA", "NAME"},
    {"min-uv", 0, POPT_ARG_STRING, &min_uv, 0, "the shortest baseline, as 100 or 2klambda",
     "WAVELENGTHS"},
    {"max-uv", 0, POPT_ARG_STRING, &max_uv, 0, "the longest baseline", "WAVELENGTHS"},
    {"ignore-flags", 0, POPT_ARG_NONE, &ignore_flags, 0, "use flagged visibilities too", NULL},
    POPT_TABLEEND};

static const struct poptOption weight_options[] = {
    {"weight", 0, POPT_ARG_STRING, &weight, 0, "natural (the default), uniform or briggs", "KIND"},
    {"robust", 0, POPT_ARG_DOUBLE, &robust, 0, "Briggs weights, from -2 (uniform) to 2 (natural)",
     "R"},
    {"taper", 0, POPT_ARG_STRING, &taper, 0,
     "smooth by a Gaussian of this full width at half maximum", "ANGLE"},
    POPT_TABLEEND};

static const struct poptOption clean_options[] = {
    {"clean", 0, POPT_ARG_NONE, &clean, 0, "clean to 3 sigma, unless a limit below says otherwise",
     NULL},
    {"niter", 0, POPT_ARG_LONGLONG, &iterations, 0, "at most N iterations in each plane", "N"},
    {"threshold", 0, POPT_ARG_STRING, &threshold, 0, "stop at this residual peak, as 0.5mJy",
     "FLUX"},
    {"auto-threshold", 0, POPT_ARG_DOUBLE, &request.options.clean.auto_threshold, 0,
     "stop at this many times the residual's noise", "SIGMA"},
    {"mask", 0, POPT_ARG_STRING, &request.mask, 0, "a FITS image, nonzero where components may go",
     "FILE"},
    {"gain", 0, POPT_ARG_DOUBLE, &request.options.clean.gain, 0,
     "share of the peak per iteration (default: 0.1)", "G"},
    {"major-gain", 0, POPT_ARG_DOUBLE, &request.options.clean.major_gain, 0,
     "share of the peak per major cycle (default: 0.8)", "G"},
    POPT_TABLEEND};

static const struct poptOption all_options[] = {
    {"output", 'o', POPT_ARG_STRING, &request.name, 0, "the start of the files' names", "NAME"},
    {"no-preview", 0, POPT_ARG_NONE, &no_preview, 0, "leave out NAME.png", NULL},
    {"json", 0, POPT_ARG_NONE, &json, 0, "print the summary as JSON", NULL},
    {"memory", 0, POPT_ARG_STRING, &memory, 0, "such as 8GB (default: half of what is available)",
     "SIZE"},
    CLI_INCLUDE(image_options, "The image:"),
    CLI_INCLUDE(selection_options, "The data:"),
    CLI_INCLUDE(weight_options, "Weights:"),
    CLI_INCLUDE(clean_options, "CLEAN, which any of the first five turns on:"),
    CLI_RUN_OPTIONS,
    POPT_TABLEEND};

static void take_shape(wk_image_options *options)
{
    if (size) {
        char *end = NULL;
        long long width = strtoll(size, &end, 10), height = width;
        end += strspn(end, " ");
        if (*end == 'x' || *end == 'X')
            height = strtoll(end + 1, &end, 10);
        if (end[strspn(end, " ")] || width < 1 || height < 1)
            cli_usage_error("--size is '%s'; write the pixels on a side, as 1024 or 1024x768",
                            size);
        options->width = (size_t)width;
        options->height = (size_t)height;
    }
    options->cell = positive_argument("--cell", cell, WK_QUANTITY_ANGLE, 0);
    if (cube && bands != NOT_GIVEN)
        cli_usage_error("give --cube or --bands, not both");
    options->bands = cube                 ? WK_BAND_PER_CHANNEL
                     : bands == NOT_GIVEN ? 1
                                          : count_argument("--bands", bands);
}

static void take_weights(wk_image_options *options)
{
    static const char *const kinds[] = {[WK_WEIGHT_NATURAL] = "natural",
                                        [WK_WEIGHT_UNIFORM] = "uniform",
                                        [WK_WEIGHT_BRIGGS] = "briggs",
                                        NULL};
    bool has_robust = robust != -INFINITY;
    options->weighting = (wk_weighting)cli_choose("--weight",
                                                  weight       ? weight
                                                  : has_robust ? "briggs"
                                                               : "natural",
                                                  kinds);
    if (has_robust && options->weighting != WK_WEIGHT_BRIGGS)
        cli_usage_error("--robust belongs to --weight briggs, not %s", weight);
    options->robust = has_robust ? robust : 0;
    options->taper = quantity_argument("--taper", taper, WK_QUANTITY_ANGLE, 0);
    options->min_uv = quantity_argument("--min-uv", min_uv, WK_QUANTITY_UV, 0);
    options->max_uv = quantity_argument("--max-uv", max_uv, WK_QUANTITY_UV, INFINITY);
}

static void take_clean(wk_clean_options *options)
{
    options->threshold = quantity_argument("--threshold", threshold, WK_QUANTITY_FLUX, 0);
    if (iterations != NOT_GIVEN)
        options->iterations = count_argument("--niter", iterations);
    else if (threshold || options->auto_threshold != 0 || clean || request.mask)
        wk_clean_default_limits(options);
}

image_request image_request_parse(int argc, const char **argv)
{
    request.options = wk_image_default_options();
    request.input = cli_parse(argc, argv, all_options, 1, 1)[0];
    if (!request.name || !*request.name || strcmp(request.name, "-") == 0)
        cli_usage_error("give -o NAME, for NAME-dirty.fits and NAME-psf.fits");
    if (request.name[strlen(request.name) - 1] == '/')
        cli_usage_error("-o names a folder; add the start of the files' names, as in %ssky",
                        request.name);
    request.options.run = cli_run();
    request.options.memory_limit = memory_argument(memory);
    take_shape(&request.options);
    take_weights(&request.options);
    take_clean(&request.options.clean);
    request.selection.ignore_flags = ignore_flags;
    request.preview = !no_preview;
    request.json = json;
    return request;
}
