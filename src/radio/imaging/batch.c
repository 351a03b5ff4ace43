#include "radio/imaging/batch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_frequency(const void *a, const void *b)
{
    return COMPARE(((const wk_channel_route *)a)->frequency,
                   ((const wk_channel_route *)b)->frequency);
}

static int by_spectrum_and_band(const void *first, const void *second)
{
    const wk_channel_route *a = first, *b = second;
    return 4 * COMPARE(a->spectrum, b->spectrum) + 2 * COMPARE(a->band, b->band) +
           COMPARE(a->channel, b->channel);
}

static wk_status list_channels(wk_batch *batch)
{
    const wk_vis_source *source = batch->source;
    batch->first_routes = wk_alloc_zeroed(source->spectrum_count + 1, sizeof(size_t));
    if (!batch->first_routes)
        return WK_ERROR_MEMORY;
    for (size_t s = 0; s < source->spectrum_count; s++)
        batch->first_routes[s + 1] = batch->first_routes[s] + source->spectra[s].channels;
    wk_channel_route *route = batch->routes =
        wk_alloc(batch->first_routes[source->spectrum_count], sizeof *route);
    if (!route)
        return WK_ERROR_MEMORY;
    for (size_t s = 0; s < source->spectrum_count; s++) {
        const wk_spectrum *spectrum = &source->spectra[s];
        for (size_t c = 0; c < spectrum->channels; c++) {
            double frequency = spectrum->frequencies[c];
            if (!(frequency > 0 && isfinite(frequency)))
                return wk_fail(WK_ERROR_DATA, "channel %zu has the frequency %g", c, frequency);
            *route++ =
                (wk_channel_route){s, c, 0, frequency, spectrum->widths ? spectrum->widths[c] : 0};
        }
    }
    return WK_OK;
}

/* `routes` is in order of frequency. */
static void describe_bands(const wk_channel_route *routes, size_t count, wk_band *bands)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        double sum = 0;
        for (; end < count && routes[end].band == routes[first].band; end++)
            sum += routes[end].frequency;
        const wk_channel_route *low = &routes[first], *high = &routes[end - 1];
        bands[low->band] =
            (wk_band){sum / (double)(end - first),
                      high->frequency - low->frequency + (low->width + high->width) / 2};
    }
}

/* How many routes from this one on have its spectrum and band. */
static size_t group_length(const wk_batch *batch, const wk_channel_route *route)
{
    const wk_channel_route *end = batch->routes + batch->first_routes[route->spectrum + 1];
    size_t length = 1;
    while (route + length < end && route[length].band == route->band)
        length++;
    return length;
}

static wk_status shape_bands(wk_batch *batch, size_t count)
{
    for (size_t first = 0, length = 0; first < count; first += length) {
        const wk_channel_route *group = &batch->routes[first];
        wk_band_samples *band = &batch->bands[group->band];
        length = group_length(batch, group);
        band->widest = WK_MAX(band->widest, length);
        if (band->spectra++) {
            band->channels = 1;
            band->frequencies[0] = WK_SPEED_OF_LIGHT;
            continue;
        }
        band->channels = length;
        band->frequencies = wk_alloc(length, sizeof(double));
        if (!band->frequencies)
            return WK_ERROR_MEMORY;
        for (size_t c = 0; c < length; c++)
            band->frequencies[c] = group[c].frequency;
    }
    return WK_OK;
}

wk_status wk_batch_create(const wk_vis_source *source, size_t wanted, wk_batch *batch,
                          wk_sky_grid *grid)
{
    *batch = (wk_batch){.source = source};
    WK_TRY(list_channels(batch));
    size_t count = batch->first_routes[source->spectrum_count], distinct = 0;
    wk_channel_route *routes = batch->routes;
    qsort(routes, count, sizeof *routes, by_frequency);
    for (size_t i = 0; i < count; i++) {
        distinct += i == 0 || routes[i].frequency > routes[i - 1].frequency;
        routes[i].band = distinct - 1;
    }
    size_t bands = wanted == WK_BAND_PER_CHANNEL ? distinct : wanted;
    if (bands == 0 || bands > distinct)
        return wk_fail(WK_ERROR_ARGUMENT, "%zu bands cannot be made from %zu channels", bands,
                       distinct);
    for (size_t i = 0; i < count; i++)
        routes[i].band = routes[i].band * bands / distinct;
    grid->bands = wk_alloc(bands, sizeof *grid->bands);
    batch->bands = wk_alloc_zeroed(bands, sizeof *batch->bands);
    if (!grid->bands || !batch->bands)
        return WK_ERROR_MEMORY;
    grid->band_count = batch->band_count = bands;
    describe_bands(routes, count, grid->bands);
    qsort(routes, count, sizeof *routes, by_spectrum_and_band);
    return shape_bands(batch, count);
}

static void free_samples(wk_band_samples *band)
{
    wk_free(band->uvw);
    band->uvw = NULL;
    for (size_t s = 0; s < WK_MAX_STOKES; s++) {
        wk_free(band->vis[s]);
        wk_free(band->weights[s]);
        band->vis[s] = NULL;
        band->weights[s] = NULL;
    }
}

void wk_batch_free(wk_batch *batch)
{
    for (size_t b = 0; b < batch->band_count; b++) {
        free_samples(&batch->bands[b]);
        wk_free(batch->bands[b].frequencies);
    }
    wk_free(batch->bands);
    wk_free(batch->routes);
    wk_free(batch->first_routes);
}

size_t wk_batch_row_bytes(const wk_batch *batch, size_t extra)
{
    size_t sample = batch->source->stokes.count * (sizeof(wk_cf32) + sizeof(float)) + extra,
           bytes = 0;
    for (const wk_band_samples *band = batch->bands; band < batch->bands + batch->band_count;
         band++)
        bytes += band->widest * sample + band->widest / band->channels * 3 * sizeof(double);
    return bytes;
}

wk_status wk_batch_reserve(wk_batch *batch, size_t source_rows)
{
    for (wk_band_samples *band = batch->bands; band < batch->bands + batch->band_count; band++) {
        free_samples(band);
        size_t samples = source_rows * band->widest;
        if (!(band->uvw = wk_alloc(samples / band->channels, 3 * sizeof(double))))
            return WK_ERROR_MEMORY;
        for (size_t s = 0; s < batch->source->stokes.count; s++) {
            band->vis[s] = wk_alloc(samples, sizeof(wk_cf32));
            band->weights[s] = wk_alloc(samples, sizeof(float));
            if (!band->vis[s] || !band->weights[s])
                return WK_ERROR_MEMORY;
        }
    }
    return WK_OK;
}

/* The channels of one row of a piece that go to one band. */
typedef struct {
    const wk_vis_piece *piece;
    size_t stokes_count;
    size_t row, start; /* `start` is the row's first sample. */
    const wk_channel_route *routes;
    size_t count;
} row_part;

static bool has_weight(const row_part *part)
{
    for (size_t s = 0; s < part->stokes_count; s++)
        for (size_t c = 0; c < part->count; c++)
            if (part->piece->weights[s][part->start + part->routes[c].channel] > 0)
                return true;
    return false;
}

static void append_row(wk_band_samples *band, const row_part *part, double scale)
{
    if (!has_weight(part))
        return;
    for (size_t axis = 0; axis < 3; axis++)
        band->uvw[3 * band->rows + axis] = part->piece->uvw[3 * part->row + axis] * scale;
    size_t at = band->rows++ * band->channels;
    const wk_channel_route *routes = part->routes;
    for (size_t s = 0; s < part->stokes_count; s++) {
        const wk_cf32 *vis = (const wk_cf32 *)part->piece->vis[s] + part->start;
        const float *weights = part->piece->weights[s] + part->start;
        for (size_t c = 0, count = part->count; c < count; c++) {
            band->vis[s][at + c] = vis[routes[c].channel];
            band->weights[s][at + c] = weights[routes[c].channel];
        }
    }
}

static void append_piece(wk_batch *batch, const wk_vis_piece *piece)
{
    size_t first = batch->first_routes[piece->spectrum],
           end = batch->first_routes[piece->spectrum + 1];
    for (size_t at = first, length = 0; at < end; at += length) {
        const wk_channel_route *group = &batch->routes[at];
        wk_band_samples *band = &batch->bands[group->band];
        length = group_length(batch, group);
        for (size_t row = 0; row < piece->rows; row++) {
            row_part part = {piece, batch->source->stokes.count,
                             row,   row * (end - first),
                             group, band->channels};
            if (band->spectra == 1)
                append_row(band, &part, 1);
            else
                for (; part.routes < group + length; part.routes++)
                    append_row(band, &part, part.routes->frequency / WK_SPEED_OF_LIGHT);
        }
    }
}

static size_t cut_uv_range(const wk_band_samples *band, float *weights, double least, double most)
{
    size_t cut = 0;
    for (size_t row = 0; row < band->rows; row++) {
        double seconds = hypot(band->uvw[3 * row], band->uvw[3 * row + 1]) / WK_SPEED_OF_LIGHT;
        for (size_t c = 0; c < band->channels; c++, weights++) {
            double distance = seconds * band->frequencies[c];
            bool outside = *weights > 0 && (distance < least || distance > most);
            *weights = outside ? 0 : *weights;
            cut += outside;
        }
    }
    return cut;
}

wk_status wk_batch_load(wk_batch *batch, size_t first, size_t end, const wk_image_options *options,
                        const wk_run *run, wk_vis_counts *counts)
{
    const wk_vis_source *source = batch->source;
    for (size_t b = 0; b < batch->band_count; b++)
        batch->bands[b].rows = 0;
    for (size_t row = first; row < end;) {
        wk_vis_piece piece = {0};
        WK_TRY(source->read(source->context, row, end, &piece));
        if (piece.rows == 0 || piece.rows > end - row || piece.spectrum >= source->spectrum_count)
            return wk_fail(
                WK_ERROR_ARGUMENT,
                "the source gave %zu rows of spectrum %zu, when asked for rows %zu to %zu",
                piece.rows, piece.spectrum, row, end);
        append_piece(batch, &piece);
        counts->used += piece.counts.used;
        counts->flagged += piece.counts.flagged;
        counts->not_finite += piece.counts.not_finite;
        counts->autocorrelations += piece.counts.autocorrelations;
        row += piece.rows;
        WK_TRY(wk_report(run, (double)(row - first) / (double)(end - first)));
    }
    if (options->min_uv == 0 && isinf(options->max_uv))
        return WK_OK;
    for (const wk_band_samples *band = batch->bands; band < batch->bands + batch->band_count;
         band++) {
        for (size_t s = 0; s < source->stokes.count; s++) {
            size_t cut = cut_uv_range(band, band->weights[s], options->min_uv, options->max_uv);
            counts->outside_uv_range += cut;
            counts->used -= WK_MIN(cut, counts->used);
        }
    }
    return WK_OK;
}
