/* What `wavekern image` was asked for, and how it tells of the result. */
#ifndef WK_APPS_RADIO_IMAGE_REQUEST_H
#define WK_APPS_RADIO_IMAGE_REQUEST_H

#include <wavekern/imaging.h>
#include <wavekern/radio_io.h>

typedef struct {
    const char *input, *name, *mask;
    wk_vis_selection selection;
    wk_image_options options;
    bool preview, json;
} image_request;

/* Exits on bad usage. */
image_request image_request_parse(int argc, const char **argv);

/* Puts the mask into the request's options, with its cell if none was given. Free it with wk_free,
 * after a failure too. */
wk_status image_read_mask(image_request *request, const wk_pointing *centre, uint8_t **mask);

/* Prints the summary, as text or JSON, and any warnings. */
wk_status image_report(const image_request *request, const wk_visfile *file,
                       const wk_image_result *result);

/* Draws the first plane that has data: restored if there is such an image, or else dirty.
 * The caller commits the file. */
wk_status image_preview(const wk_image_result *result, const char *path, wk_output **output);

#endif
