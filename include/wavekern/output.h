/* Output files that appear whole or not at all. */
#ifndef WAVEKERN_OUTPUT_H
#define WAVEKERN_OUTPUT_H

#include <stdio.h>

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wk_output wk_output;

/* Starts a file under a temporary name beside `path`; whatever is at `path` stays until the
 * commit. "-" (standard output), a pipe or a device is written directly. */
WK_API wk_status wk_output_open(const char *path, wk_output **output);

/* Opens another process's unfinished file for `path`, to write a part of it. Committing or
 * discarding only closes it. Abandoning removes it, in case its owner was killed. */
WK_API wk_status wk_output_join(const char *path, const char *temporary_path, wk_output **output);

/* Moves to `offset`, and tells the file system that no other process will write the `bytes` from
 * there on. Without that, NFS writes whole pages back, over a neighbour's part. */
WK_API wk_status wk_output_seek(wk_output *output, uint64_t offset, uint64_t bytes);

WK_API wk_status wk_output_write(wk_output *output, const void *data, size_t bytes);

/* For fprintf and fseek. A failure on the stream is reported by the commit. */
WK_API FILE *wk_output_stream(wk_output *output);

/* The temporary name, for a library that wants a path. NULL where the output is direct. */
WK_API const char *wk_output_temporary_path(const wk_output *output);

/* Puts the file in place, or removes it on failure. Frees `output` either way. */
WK_API wk_status wk_output_commit(wk_output *output);

/* The same for files that belong together: none is put in place unless all were written. */
WK_API wk_status wk_output_commit_all(wk_output *const *outputs, size_t count);

/* Removes the unfinished file and frees `output`, which may be NULL. */
WK_API void wk_output_discard(wk_output *output);

/* Removes every unfinished file, and completes a commit that has begun to put its files in place.
 * For the handler of a signal that ends the process. */
WK_API void wk_output_abandon_all(void);

/* Fails if writing `output_path` would overwrite `input_path`, under any name. Either may be "-".
 */
WK_API wk_status wk_output_check_distinct(const char *input_path, const char *output_path);

/* A nameless file in $TMPDIR, for writing and reading, and the failure for errno from one. */
WK_API wk_status wk_temporary_file(FILE **file);
WK_API wk_status wk_temporary_file_failed(void);

#ifdef __cplusplus
}
#endif
#endif
