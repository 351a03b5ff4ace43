/* UVFITS: each row is a FITS "random group" of parameters followed by an array of samples. */
#ifndef WK_IO_FITS_UVFITS_H
#define WK_IO_FITS_UVFITS_H

#include "io/fits/fits.h"

enum { AXIS_COMPLEX, AXIS_STOKES, AXIS_FREQ, AXIS_IF, AXIS_RA, AXIS_DEC, AXIS_KINDS };

enum {
    PARAMETER_U,
    PARAMETER_V,
    PARAMETER_W,
    PARAMETER_DATE,
    PARAMETER_BASELINE,
    PARAMETER_ANTENNA1,
    PARAMETER_ANTENNA2,
    PARAMETER_SOURCE,
    PARAMETER_FREQSEL,
    PARAMETER_KINDS
};

typedef struct {
    bool present;
    size_t length, stride; /* The stride counts values. An absent axis has length 1. */
    fits_scale scale;
} uvfits_axis;

/* Parameters of one name are added up, which gives dates and baselines more digits. */
typedef struct {
    size_t terms;
    size_t places[4];
    double scales[4], zero;
} uvfits_parameter;

typedef struct {
    int bitpix;
    size_t groups, group_bytes, parameter_count, data_start;
    double scale, zero;
    uvfits_axis axes[AXIS_KINDS];
    uvfits_parameter parameters[PARAMETER_KINDS];
} uvfits_layout;

/* The numbers by which rows name their source and their frequency setup. */
typedef struct {
    double *sources, *frequency_sets;
    size_t source_count, frequency_set_count;
    bool has_source_table;
    bool setups_per_source; /* Whether sources have frequency offsets of their own. */
} uvfits_keys;

/* On success, every place that the layout names lies inside the file. */
wk_status uvfits_read_layout(fitsfile *fits, const char *path, size_t file_bytes,
                             uvfits_layout *layout);
/* The caller frees the arrays of `contents` and `keys`, after a failure too. */
wk_status uvfits_read_tables(fitsfile *fits, const char *path, const uvfits_layout *layout,
                             wk_vis_contents *contents, uvfits_keys *keys);
wk_status uvfits_create(const char *path, const wk_observation *observation);

#endif
