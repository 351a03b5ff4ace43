#include <math.h>

#include "common/plot/draw.h"

enum { ANCHORS = 9, STRIP = 256 /* pixel columns that are drawn together */ };

/* Viridis and inferno, by van der Walt and Smith (CC0), at nine even steps. */
static const uint32_t maps[][ANCHORS] = {
    [PLOT_VIRIDIS] = {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962,
                      0xADDC30, 0xFDE725},
    [PLOT_INFERNO] = {0x000004, 0x210C4A, 0x57106E, 0x8A226A, 0xBC3754, 0xE45A31, 0xF98E09,
                      0xF9CB35, 0xFCFFA4},
    [PLOT_GREY] = {0x000000, 0x202020, 0x404040, 0x606060, 0x808080, 0xA0A0A0, 0xC0C0C0, 0xE0E0E0,
                   0xFFFFFF},
    [PLOT_BLUE_WHITE_RED] = {0x0A2A66, 0x2560A8, 0x62A0D0, 0xB8D6EA, 0xFFFFFF, 0xF6C4AC, 0xE47E62,
                             0xBC2E2E, 0x6A0A18},
};

/* Premultiplied ARGB. */
static uint32_t colour_of(const plot_image *image, double value)
{
    if (isnan(value))
        return 0;
    double share = (value - image->low) / (image->high - image->low);
    double position = (share > 0 ? share < 1 ? share : 1 : 0) * (ANCHORS - 1);
    int below = position < ANCHORS - 1 ? (int)position : ANCHORS - 2;
    const uint32_t *pair = &maps[image->colours][below];
    uint32_t colour = 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = pair[0] >> shift & 255, to = pair[1] >> shift & 255;
        colour |= (uint32_t)(from + (position - below) * (to - from)) << shift;
    }
    return colour;
}

static float cell(const plot_image *image, size_t column, size_t row)
{
    return image->values[column * image->column_stride + row * image->row_stride];
}

plot_image with_colour_range(plot_image image)
{
    if (!image.values || image.low != image.high)
        return image;
    image.low = INFINITY;
    image.high = -INFINITY;
    for (size_t row = 0; row < image.rows; row++)
        for (size_t column = 0; column < image.columns; column++) {
            float value = cell(&image, column, row);
            if (isfinite(value)) {
                image.low = value < image.low ? value : image.low;
                image.high = value > image.high ? value : image.high;
            }
        }
    if (!(image.low < image.high)) {
        image.low = isfinite(image.low) ? image.low : 0;
        image.high = image.low + fmax(1, fabs(image.low));
    }
    return image;
}

/* The cells that one pixel shows along one axis: none, a run of equal weight, or a blend of two. */
typedef struct {
    size_t first, count;
    double blend; /* the share of the second cell, or negative for a run */
} footprint;

static footprint footprint_of(const scale *ruler, double pixel, double origin, double step,
                              size_t cells, bool smooth)
{
    double a = (scale_value(ruler, pixel) - origin) / step;
    double b = (scale_value(ruler, pixel + 1) - origin) / step;
    double centre = (a + b) / 2, last = (double)cells - 1;
    if (!(centre >= -0.5 && centre <= last + 0.5))
        return (footprint){0};
    if (fabs(b - a) > 1) {
        double first = fmax(ceil(fmin(a, b)), 0), end = fmin(ceil(fmax(a, b)), last + 1);
        return (footprint){(size_t)first, (size_t)fmax(end - first, 0), -1};
    }
    centre = fmin(fmax(centre, 0), last);
    if (!smooth || centre == last)
        return (footprint){(size_t)round(centre), 1, -1};
    return (footprint){(size_t)centre, 2, centre - floor(centre)};
}

static double weight_of(footprint along, size_t i)
{
    return along.blend < 0 ? 1 : i ? along.blend : 1 - along.blend;
}

static double pixel_value(const plot_image *image, footprint across, footprint down)
{
    double sum = 0, total = 0, peak = -INFINITY;
    for (size_t j = 0; j < down.count; j++)
        for (size_t i = 0; i < across.count; i++) {
            double value = cell(image, across.first + i, down.first + j);
            if (isnan(value))
                continue;
            double weight = weight_of(across, i) * weight_of(down, j);
            sum += weight * value;
            total += weight;
            peak = value > peak ? value : peak;
        }
    if (total == 0)
        return NAN;
    return image->keep_peaks && across.blend < 0 && down.blend < 0 ? peak : sum / total;
}

void draw_image(cairo_t *canvas, const plot_image *image, const scale *x, const scale *y, box frame)
{
    int width = (int)frame.width, height = (int)frame.height;
    cairo_surface_t *raster = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(raster);
    size_t stride = cairo_image_surface_get_stride(raster) / sizeof *pixels;
    for (int left = 0; pixels && left < width; left += STRIP) {
        footprint across[STRIP];
        int count = width - left < STRIP ? width - left : STRIP;
        for (int i = 0; i < count; i++)
            across[i] = footprint_of(x, frame.left + left + i, image->x0, image->dx, image->columns,
                                     image->smooth);
        for (int j = 0; j < height; j++) {
            footprint down =
                footprint_of(y, frame.top + j, image->y0, image->dy, image->rows, image->smooth);
            for (int i = 0; i < count; i++)
                pixels[j * stride + left + i] =
                    colour_of(image, pixel_value(image, across[i], down));
        }
    }
    cairo_surface_mark_dirty(raster);
    cairo_set_source_surface(canvas, raster, frame.left, frame.top);
    cairo_paint(canvas);
    cairo_surface_destroy(raster);
}

void draw_colour_bar(cairo_t *canvas, const plot_image *image, box bar)
{
    scale values = {{.label = image->bar_label, .from = image->low, .to = image->high},
                    bar.top + bar.height,
                    bar.top};
    for (int j = 0; j < bar.height; j++) {
        set_colour(canvas, colour_of(image, scale_value(&values, bar.top + j + 0.5)));
        cairo_rectangle(canvas, bar.left, bar.top + j, bar.width, 1);
        cairo_fill(canvas);
    }
    draw_axis(canvas, &values, bar, SIDE_RIGHT, false);
}
