/* Where each value of a group lies, from the primary header. */
#include <math.h>
#include <string.h>

#include "io/fits/uvfits.h"

static const char *const AXIS_NAMES[] = {"COMPLEX", "STOKES", "FREQ", "IF", "RA", "DEC"};
static const char *const PARAMETER_NAMES[] = {
    "UU", "VV", "WW", "DATE", "BASELINE", "ANTENNA1", "ANTENNA2", "SOURCE", "FREQSEL", "SUBARRAY"};

/* A name may have a suffix behind hyphens, as in UU-- and UU---SIN. Gives `count` if unknown. */
static size_t find_name(const char *const *names, size_t count, const char *text)
{
    size_t length = strcspn(text, "-"), kind = 0;
    while (kind < count &&
           (strlen(names[kind]) != length || strncasecmp(names[kind], text, length) != 0))
        kind++;
    return kind;
}

static wk_status read_axes(fitsfile *fits, const char *path, uvfits_layout *layout, size_t *values)
{
    for (size_t kind = 0; kind < AXIS_KINDS; kind++)
        layout->axes[kind].length = 1;
    *values = 1;
    int last = 0;
    fits_get_img_dim(fits, &last, &(int){0});
    for (int index = 2; index <= last; index++) {
        char type[FLEN_VALUE];
        fits_text(fits, "CTYPE", index, type);
        double length = fits_number(fits, "NAXIS", index, 0);
        if (!(length >= 1 && length * (double)*values <= 12.0 * WK_MAX_ROW_CHANNELS))
            return wk_fail(WK_ERROR_DATA, "%s: NAXIS%d is %.0f, which no row of visibilities has",
                           path, index, length);
        /* Some writers leave the IF axis unnamed. */
        bool is_if = (!*type && length > 1) || strcmp(type, "BAND") == 0;
        size_t kind = is_if ? AXIS_IF : find_name(AXIS_NAMES, AXIS_KINDS, type);
        bool known = kind < AXIS_KINDS && !layout->axes[kind].present;
        if (length > 1 && (!known || kind >= AXIS_RA))
            return wk_fail(WK_ERROR_DATA, "%s: axis %d ('%s', of length %.0f) is not understood",
                           path, index, type, length);
        if (known)
            layout->axes[kind] =
                (uvfits_axis){true, (size_t)length, *values, fits_read_scale(fits, index)};
        *values *= (size_t)length;
    }
    return WK_OK;
}

static wk_status check_axes(const char *path, const uvfits_axis *axes)
{
    for (size_t kind = AXIS_COMPLEX; kind <= AXIS_FREQ; kind++)
        if (!axes[kind].present)
            return wk_fail(WK_ERROR_DATA, "%s has no %s axis", path, AXIS_NAMES[kind]);
    if (axes[AXIS_COMPLEX].length < 2 || axes[AXIS_COMPLEX].length > 3)
        return wk_fail(WK_ERROR_DATA, "%s: the COMPLEX axis has length %zu, not 2 or 3", path,
                       axes[AXIS_COMPLEX].length);
    if (axes[AXIS_STOKES].length > WK_MAX_CORRELATIONS)
        return wk_fail(WK_ERROR_DATA, "%s: the STOKES axis has length %zu, above 4", path,
                       axes[AXIS_STOKES].length);
    return WK_OK;
}

static wk_status read_parameters(fitsfile *fits, const char *path, uvfits_layout *layout)
{
    for (int index = 1; (size_t)index <= layout->parameter_count; index++) {
        char type[FLEN_VALUE];
        fits_text(fits, "PTYPE", index, type);
        size_t kind = find_name(PARAMETER_NAMES, PARAMETER_KINDS, type + (*type == '_'));
        if (kind == PARAMETER_KINDS)
            continue;
        if (strstr(type, "NCP"))
            return wk_fail(WK_ERROR_DATA, "%s has %s coordinates; only the SIN projection is read",
                           path, type);
        uvfits_parameter *parameter = &layout->parameters[kind];
        double scale = fits_number(fits, "PSCAL", index, 1),
               zero = fits_number(fits, "PZERO", index, 0);
        if (parameter->terms == WK_LENGTH(parameter->places) || !isfinite(scale + zero))
            return wk_fail(WK_ERROR_DATA,
                           "%s: parameter %d (%s) is repeated too often or has no usable scale",
                           path, index, type);
        parameter->places[parameter->terms] = (size_t)index - 1;
        parameter->scales[parameter->terms++] = scale;
        parameter->zero += zero;
    }
    const uvfits_parameter *parameters = layout->parameters;
    for (size_t kind = PARAMETER_U; kind <= PARAMETER_W; kind++)
        if (!parameters[kind].terms)
            return wk_fail(WK_ERROR_DATA, "%s has no %s parameter", path, PARAMETER_NAMES[kind]);
    if (!parameters[PARAMETER_BASELINE].terms &&
        !(parameters[PARAMETER_ANTENNA1].terms && parameters[PARAMETER_ANTENNA2].terms))
        return wk_fail(WK_ERROR_DATA, "%s has no BASELINE parameter, nor ANTENNA1 and ANTENNA2",
                       path);
    return WK_OK;
}

static wk_status require_groups(fitsfile *fits, const char *path)
{
    int groups = 0, status = 0;
    fits_read_key_log(fits, "GROUPS", &groups, NULL, &status);
    if (groups && fits_number(fits, "NAXIS", 1, 1) == 0)
        return WK_OK;
    status = 0;
    if (fits_movnam_hdu(fits, BINARY_TBL, "UV_DATA", 0, &status) == 0)
        return wk_fail(WK_ERROR_DATA, "%s is FITS-IDI: convert it to UVFITS or a Measurement Set",
                       path);
    status = 0;
    if (fits_movnam_hdu(fits, BINARY_TBL, "AIPS UV", 0, &status) == 0)
        return wk_fail(WK_ERROR_DATA, "%s is from AIPS's FITAB: write it with FITTP instead", path);
    return wk_fail(WK_ERROR_DATA,
                   "%s is a FITS image or table, not UVFITS: it has no random groups", path);
}

wk_status uvfits_read_layout(fitsfile *fits, const char *path, size_t file_bytes,
                             uvfits_layout *layout)
{
    WK_TRY(require_groups(fits, path));
    int status = 0;
    LONGLONG header = 0, start = 0, end = 0;
    *layout = (uvfits_layout){.file_bytes = file_bytes,
                              .scale = fits_number(fits, "BSCALE", 0, 1),
                              .zero = fits_number(fits, "BZERO", 0, 0)};
    fits_get_img_type(fits, &layout->bitpix, &status);
    if (fits_get_hduaddrll(fits, &header, &start, &end, &status))
        return fits_failure(status, path);
    int bits = layout->bitpix;
    if ((bits != 16 && bits != 32 && bits != -32 && bits != -64) ||
        !isfinite(layout->scale + layout->zero))
        return wk_fail(WK_ERROR_DATA,
                       "%s: BITPIX must be 16, 32, -32 or -64, with numbers for BSCALE and BZERO",
                       path);
    double groups = fits_number(fits, "GCOUNT", 0, 0),
           parameters = fits_number(fits, "PCOUNT", 0, 0);
    if (!(groups >= 0 && parameters >= 0 && parameters <= 999))
        return wk_fail(WK_ERROR_DATA, "%s: GCOUNT (%g) or PCOUNT (%g) is impossible", path, groups,
                       parameters);
    layout->parameter_count = (size_t)parameters;
    size_t values = 0;
    WK_TRY(read_axes(fits, path, layout, &values));
    WK_TRY(check_axes(path, layout->axes));
    WK_TRY(read_parameters(fits, path, layout));
    layout->data_start = (size_t)start;
    layout->group_bytes = (layout->parameter_count + values) * (size_t)abs(bits / 8);
    double needed = (double)start + fmax(groups, 1) * (double)layout->group_bytes;
    if (needed > (double)file_bytes)
        return wk_fail(WK_ERROR_DATA,
                       "%s is cut short or empty: its %.0f rows need %.0f bytes, and it has %zu",
                       path, groups, needed, file_bytes);
    layout->groups = (size_t)groups;
    return WK_OK;
}
