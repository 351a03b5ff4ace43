#include <math.h>
#include <stdio.h>

#include "common/plot/draw.h"

enum { TICK_LENGTH = 5, MOST_TICKS = 40 };

typedef struct {
    double values[MOST_TICKS];
    int count;
} ticks;

static double warp(const plot_axis *axis, double value)
{
    return axis->log ? log10(value) : value;
}

double scale_pixel(const scale *ruler, double value)
{
    const plot_axis *axis = &ruler->axis;
    double from = warp(axis, axis->from), share = (warp(axis, value) - from);
    share /= warp(axis, axis->to) - from;
    return ruler->from_pixel + share * (ruler->to_pixel - ruler->from_pixel);
}

double scale_value(const scale *ruler, double pixel)
{
    double share = (pixel - ruler->from_pixel) / (ruler->to_pixel - ruler->from_pixel);
    return ruler->axis.from + share * (ruler->axis.to - ruler->axis.from);
}

/* Multiples of 1, 2 or 5 times a power of ten. */
static ticks linear_ticks(double low, double high, double most)
{
    double least_step = (high - low) / most, decade = pow(10, floor(log10(least_step)));
    double ratio = least_step / decade;
    double step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    double first = ceil(low / step - 1e-9);
    ticks found = {0};
    while (found.count < MOST_TICKS && (first + found.count) * step <= high + 1e-9 * step) {
        found.values[found.count] = (first + found.count) * step + 0.0;
        found.count++;
    }
    return found;
}

static ticks log_ticks(double low, double high, double most)
{
    static const double within[] = {1, 2, 5};
    double decades = log10(high / low);
    if (decades < 1)
        return linear_ticks(low, high, most);
    int stride = (int)ceil(decades / most), per_decade = 3 * decades <= most ? 3 : 1;
    ticks found = {0};
    for (int power = (int)floor(log10(low)); power <= log10(high) + 1e-9; power += stride)
        for (int i = 0; i < per_decade && found.count < MOST_TICKS; i++) {
            double value = within[i] * pow(10, power);
            if (value >= low * (1 - 1e-9) && value <= high * (1 + 1e-9))
                found.values[found.count++] = value;
        }
    return found;
}

static void draw_line(cairo_t *canvas, uint32_t colour, double x, double y, double dx, double dy)
{
    set_colour(canvas, colour);
    cairo_set_line_width(canvas, 1);
    cairo_move_to(canvas, x, y);
    cairo_rel_line_to(canvas, dx, dy);
    cairo_stroke(canvas);
}

static void draw_upright_text(cairo_t *canvas, const char *text, double x, double y)
{
    cairo_save(canvas);
    cairo_translate(canvas, x, y);
    cairo_rotate(canvas, -M_PI / 2);
    draw_text(canvas, text, LABEL_FONT, 0, 0, 0.5);
    cairo_restore(canvas);
}

void draw_axis(cairo_t *canvas, const scale *ruler, box frame, side where, bool grid)
{
    enum { GRID = 0xE4E4E4 };
    const plot_axis *axis = &ruler->axis;
    double most = fmax(2, where == SIDE_BOTTOM ? frame.width / 56 : frame.height / 44);
    if (axis->whole_numbers)
        most = fmin(most, fabs(axis->to - axis->from));
    ticks found = (axis->log ? log_ticks : linear_ticks)(fmin(axis->from, axis->to),
                                                         fmax(axis->from, axis->to), most);
    double bottom = frame.top + frame.height, widest = 0, outwards = where == SIDE_LEFT ? -1 : 1;
    double edge = where == SIDE_LEFT ? frame.left : frame.left + frame.width;
    for (int i = 0; i < found.count; i++) {
        char number[32];
        snprintf(number, sizeof number, "%.7g", found.values[i]);
        double at = floor(scale_pixel(ruler, found.values[i])) + 0.5;
        if (where == SIDE_BOTTOM) {
            draw_line(canvas, GRID, at, bottom, 0, grid ? -frame.height : 0);
            draw_line(canvas, INK, at, bottom, 0, TICK_LENGTH);
            draw_text(canvas, number, TICK_FONT, at, bottom + 16, 0.5);
        } else {
            draw_line(canvas, GRID, edge, at, grid ? frame.width : 0, 0);
            draw_line(canvas, INK, edge, at, outwards * TICK_LENGTH, 0);
            draw_text(canvas, number, TICK_FONT, edge + outwards * 8, at, where == SIDE_LEFT);
            widest = fmax(widest, text_width(canvas, number, TICK_FONT));
        }
    }
    if (where == SIDE_BOTTOM)
        draw_text(canvas, axis->label, LABEL_FONT, frame.left + frame.width / 2, bottom + 38, 0.5);
    else
        draw_upright_text(canvas, axis->label, edge + outwards * (fmin(widest, 52) + 21),
                          frame.top + frame.height / 2);
}
