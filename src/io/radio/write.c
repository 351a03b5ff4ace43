/* Stores model visibilities: in a copy of a UVFITS file, in a column, or in a new file. */
#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <wavekern/output.h>

#include "core/common.h"
#include "io/radio/fill.h"

static const char UNFINISHED_COLUMN[] = "WAVEKERN_UNFINISHED";

/* casacore writes whole tiles, and files that describe the table. */
static const double TABLE_SLACK = 1e6;

/* casacore may abort when a write fails, and a huge job should not fill the disk to find out. */
static wk_status require_room(const char *path, const char *folder, double bytes)
{
    struct statvfs disk;
    struct rlimit limit;
    bool has_size = statvfs(folder, &disk) == 0 && disk.f_blocks > 0; /* ramfs and FUSE may not */
    if (has_size && bytes > (double)disk.f_bavail * (double)disk.f_frsize)
        return wk_fail(WK_ERROR_IO,
                       "cannot write %s: it needs %.4g MB, and the disk has %.4g MB free", path,
                       bytes / 1e6, (double)disk.f_bavail * (double)disk.f_frsize / 1e6);
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes > (double)limit.rlim_cur)
        return wk_fail(WK_ERROR_IO,
                       "cannot write %s: %.4g MB are too large for the limit on files (ulimit -f)",
                       path, bytes / 1e6);
    return WK_OK;
}

wk_status wk_output_open_seekable(const char *path, wk_output **output)
{
    WK_TRY(wk_output_open(path, output));
    if (wk_output_temporary_path(*output))
        return WK_OK;
    wk_output_discard(*output);
    *output = NULL;
    return wk_fail(WK_ERROR_ARGUMENT,
                   "FITS cannot be written to a pipe or device (%s): name a file", path);
}

static wk_status commit_if_whole(wk_output *output, wk_status status)
{
    if (status == WK_OK)
        return wk_output_commit(output);
    wk_output_discard(output);
    return status;
}

static wk_status fill_copy(const char *path, model_writer *writer)
{
    const wk_visfile *file = writer->file;
    WK_TRY(wk_fill_check(writer));
    wk_output *output = NULL;
    WK_TRY(wk_output_open_seekable(path, &output));
    wk_status status = file->backend->begin_copy(file->handle, fileno(wk_output_stream(output)));
    writer->column = "DATA";
    return commit_if_whole(output, status == WK_OK ? wk_fill(writer) : status);
}

static wk_status write_copy(const char *input, const wk_model_target *target, model_writer *writer)
{
    if (!target->output || target->column)
        return wk_fail(WK_ERROR_ARGUMENT, "%s is UVFITS: name an output file, and no column",
                       input);
    if (wk_vis_format_of_name(target->output) == WK_VIS_MS)
        return wk_fail(WK_ERROR_ARGUMENT, "a copy of UVFITS is UVFITS, so it cannot be named %s",
                       target->output);
    WK_TRY(wk_output_check_distinct(input, target->output));
    WK_TRY(wk_visfile_open(input, &writer->file));
    return wk_visfile_finish(writer->file, fill_copy(target->output, writer));
}

static double column_bytes(const wk_vis_contents *contents)
{
    double samples = 0;
    for (size_t s = 0; s < contents->setup_count; s++)
        samples += (double)contents->setups[s].rows * (double)wk_row_samples(&contents->setups[s]);
    return samples * sizeof(wk_cf32) + TABLE_SLACK;
}

static wk_status check_column(const wk_model_target *target, const model_writer *writer)
{
    const wk_visfile *file = writer->file;
    WK_TRY(wk_fill_check(writer));
    const char *old_column = wk_visfile_find_column(file, target->column);
    if (old_column && !target->replace)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "%s already has a column %s: name another, or ask to replace it (--replace)",
                       file->path, old_column);
    return require_room(file->path, file->path, column_bytes(&file->contents));
}

static wk_status fill_column(const wk_model_target *target, model_writer *writer)
{
    const wk_visfile *file = writer->file;
    writer->column = UNFINISHED_COLUMN;
    writer->old_column = wk_visfile_find_column(file, target->column);
    const char *name = writer->old_column ? writer->old_column : target->column;
    WK_TRY(file->backend->begin_column(file->handle, UNFINISHED_COLUMN, name,
                                       &file->contents.setups[file->runs[0].setup]));
    wk_status status = wk_fill(writer);
    if (status == WK_OK)
        status = file->backend->commit_column(file->handle, UNFINISHED_COLUMN, name);
    if (status != WK_OK)
        file->backend->discard_column(file->handle, UNFINISHED_COLUMN);
    return status;
}

static bool is_column_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return !name[length] && isalpha((unsigned char)*name) && length < WK_NAME_SIZE &&
           strcasecmp(name, UNFINISHED_COLUMN) != 0;
}

wk_status wk_visfile_write_model(const char *input, const wk_model_target *target,
                                 const wk_vis_model *model, const wk_pointing *pointing,
                                 double tolerance, const wk_run *run)
{
    model_writer writer = {
        .model = model, .pointing = pointing, .tolerance = tolerance, .run = run};
    wk_vis_format format;
    WK_TRY(wk_vis_format_require(input, &format));
    if (format == WK_VIS_UVFITS)
        return write_copy(input, target, &writer);
    if (!target->column || target->output)
        return wk_fail(
            WK_ERROR_ARGUMENT,
            "%s is a Measurement Set: name a column, such as MODEL_DATA, and no output file",
            input);
    if (!is_column_name(target->column))
        return wk_fail(WK_ERROR_ARGUMENT, "'%s' cannot name a column: use letters, digits and _",
                       target->column);
    /* Opening a set for writing already rewrites some of it. */
    WK_TRY(wk_visfile_open(input, &writer.file));
    WK_TRY(wk_visfile_finish(writer.file, check_column(target, &writer)));
    WK_TRY(wk_visfile_open_as(input, format, true, &writer.file));
    return wk_visfile_finish(writer.file, fill_column(target, &writer));
}

static wk_status create_at(const char *path, wk_vis_format format,
                           const wk_observation *observation, const wk_run *run)
{
    const wk_vis_backend *backend = NULL;
    WK_TRY(wk_vis_backend_load(format, &backend));
    WK_TRY(backend->create(path, observation));
    model_writer writer = {.column = "DATA",
                           .model = &observation->model,
                           .pointing = &observation->pointing,
                           .tolerance = INFINITY,
                           .run = run};
    WK_TRY(wk_visfile_open_as(path, format, true, &writer.file));
    return wk_visfile_finish(writer.file, wk_fill(&writer));
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *position)
{
    (void)info, (void)type, (void)position;
    return remove(path);
}

static wk_status create_folder(const char *path, const wk_observation *observation,
                               const wk_run *run)
{
    if (access(path, F_OK) == 0)
        return wk_fail(WK_ERROR_IO,
                       "%s exists, and a Measurement Set is never replaced: remove it first", path);
    char folder[PATH_MAX], table[PATH_MAX + 8];
    snprintf(folder, sizeof folder, "%s.part-XXXXXX", path);
    if (!mkdtemp(folder))
        return wk_fail(WK_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
    snprintf(table, sizeof table, "%s/table", folder);
    wk_status status = create_at(table, WK_VIS_MS, observation, run);
    if (status == WK_ERROR_IO) /* casacore's message has the temporary name */
        wk_fail(status, "cannot write %s: the disk or a quota may be full", path);
    if (status == WK_OK && rename(table, path) != 0)
        status = wk_fail(WK_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}

wk_status wk_visfile_check_room(const char *path, double rows, double row_samples)
{
    /* UVFITS has a weight with each value. A set has a bit for its flag, and many more columns. */
    double bytes = wk_vis_format_of_name(path) == WK_VIS_MS
                       ? rows * (8.125 * row_samples + 160) + TABLE_SLACK
                       : rows * (12 * row_samples + 28);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return require_room(path, dirname(folder), bytes);
}

wk_status wk_visfile_create(const char *path, const wk_observation *observation, const wk_run *run)
{
    if (observation->correlations != 2 && observation->correlations != 4)
        return wk_fail(WK_ERROR_ARGUMENT, "there are 2 or 4 correlations, not %zu",
                       observation->correlations);
    if (!observation->row_count || !observation->spectrum.channels || !observation->antenna_count)
        return wk_fail(WK_ERROR_ARGUMENT, "an observation needs rows, channels and antennas");
    wk_vis_format format = wk_vis_format_of_name(path);
    if (format == WK_VIS_UNKNOWN)
        return wk_fail(WK_ERROR_ARGUMENT, "%s should end in .uvfits or .ms", path);
    WK_TRY(wk_visfile_check_room(
        path, (double)observation->row_count,
        (double)(observation->spectrum.channels * observation->correlations)));
    if (format == WK_VIS_MS)
        return create_folder(path, observation, run);
    wk_output *output = NULL;
    WK_TRY(wk_output_open_seekable(path, &output));
    return commit_if_whole(output,
                           create_at(wk_output_temporary_path(output), format, observation, run));
}
