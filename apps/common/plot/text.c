#include "common/plot/draw.h"

void set_colour(cairo_t *canvas, uint32_t rgb)
{
    cairo_set_source_rgb(canvas, (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0,
                         (rgb & 255) / 255.0);
}

/* Text that is not UTF-8, as a file's name may be, would spoil the whole canvas. */
static const char *drawable(const char *text)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *trial = cairo_create(surface);
    cairo_text_extents_t extents;
    cairo_text_extents(trial, text, &extents);
    bool valid = cairo_status(trial) != CAIRO_STATUS_INVALID_STRING;
    cairo_destroy(trial);
    cairo_surface_destroy(surface);
    return valid ? text : "?";
}

double text_width(cairo_t *canvas, const char *text, double size)
{
    cairo_text_extents_t extents;
    cairo_set_font_size(canvas, size);
    cairo_text_extents(canvas, drawable(text), &extents);
    return extents.x_advance;
}

void draw_text(cairo_t *canvas, const char *text, double size, double x, double y, double align)
{
    if (!text)
        return;
    set_colour(canvas, INK);
    cairo_move_to(canvas, x - align * text_width(canvas, text, size), y + 0.36 * size);
    cairo_show_text(canvas, drawable(text));
    cairo_new_path(canvas);
}
