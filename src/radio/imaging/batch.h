/* Visibilities in memory, sorted into the bands of the image. */
#ifndef WK_RADIO_IMAGING_BATCH_H
#define WK_RADIO_IMAGING_BATCH_H

#include <wavekern/imaging.h>

/* One band's samples. Rows with no weight at all are left out. So that one plan serves all the
 * windows that meet in a band, their rows are cut or padded to one length. */
typedef struct {
    size_t rows, channels;
    size_t most_rows; /* That a row of the source adds. */
    size_t spectra;
    double *frequencies;   /* [spectra][channels] */
    uint32_t *spectrum_of; /* [rows]; null where there is one. */
    double *uvw;
    wk_cf32 *vis[WK_MAX_STOKES];
    float *weights[WK_MAX_STOKES];
} wk_band_samples;

static inline const double *wk_row_frequencies(const wk_band_samples *band, size_t row)
{
    return band->frequencies + (band->spectrum_of ? band->spectrum_of[row] : 0) * band->channels;
}

/* A channel of the source, and where it goes. */
typedef struct {
    size_t spectrum, channel, band;
    double frequency, width;
    uint32_t band_spectrum; /* Among the band's own. */
} wk_channel_route;

typedef struct {
    const wk_vis_source *source;
    size_t band_count;
    wk_band_samples *bands;
    wk_channel_route *routes; /* By spectrum, then band, then channel. */
    size_t *first_routes;     /* For each spectrum, and one more. */
} wk_batch;

/* Shares the distinct frequencies evenly among `wanted` bands, in rising order. The caller frees
 * `grid->bands` and the batch, after a failure too. */
wk_status wk_batch_create(const wk_vis_source *source, size_t wanted, wk_batch *batch,
                          wk_sky_grid *grid);
void wk_batch_destroy(wk_batch *batch);

/* How many routes from this one on have its spectrum and band. */
size_t wk_batch_group_length(const wk_batch *batch, const wk_channel_route *route);

/* The most bytes that a row of the source takes, if a sample takes `extra` more elsewhere. */
size_t wk_batch_row_bytes(const wk_batch *batch, size_t extra);
wk_status wk_batch_reserve(wk_batch *batch, size_t source_rows);

/* Replaces the contents by rows [first, end), without samples outside the uv range. */
wk_status wk_batch_load(wk_batch *batch, size_t first, size_t end, const wk_image_options *options,
                        const wk_run *run, wk_vis_counts *counts);

#endif
