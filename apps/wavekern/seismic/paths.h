/* The names of inputs and outputs. */
#ifndef APPS_WAVEKERN_SEISMIC_PATHS_H
#define APPS_WAVEKERN_SEISMIC_PATHS_H

#include <wavekern/core.h>

const char *file_name_of(const char *path);
bool has_extension(const char *path, const char *extension);

/* Standard output, a pipe or a device, where nothing can be taken back. */
bool is_stream(const char *path);

/* Refuses the input's own name, and a place that cannot be written, before any long work. */
wk_status check_output(const char *path, const char *input);

/* The -o value, or standard output. Exits if that is a terminal. */
const char *seismic_output_path(const char *given_path);

/* Likewise, and exits unless it names a file of traces or a picture. */
const char *seismic_section_path(const char *given_path);

#endif
