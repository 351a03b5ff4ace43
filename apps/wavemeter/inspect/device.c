/* Finds the cubins in a file, and what each kernel in them needs of the GPU. */
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wavekern/output.h>

#include "common/progress.h"
#include "cuda_tools.h"
#include "disassembly.h"
#include "inspect.h"

static json_t *resource(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? json_integer(strtol(found + strlen(label), NULL, 10)) : json_null();
}

/* The resources of each wanted function, by linkage name. cuobjdump prints " Function NAME:", and
 * on the next line "REG:28 STACK:0 SHARED:2048 ...". */
static wk_status read_resources(binary *cubin, const inspection *request, json_t *resources)
{
    static const char heading[] = " Function ";
    FILE *text;
    WK_TRY(run_cuda_tool(request->tool_folder, NULL,
                         (const char *[]){"cuobjdump", "-res-usage", binary_path(cubin), NULL},
                         &text));
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;) {
        if (strncmp(line, heading, strlen(heading)) != 0)
            continue;
        char *name =
            new_text("%.*s", (int)strcspn(line + strlen(heading), ":"), line + strlen(heading));
        if (is_wanted(request, binary_demangle(cubin, name), name) &&
            getline(&line, &capacity, text) > 0)
            json_object_set_new(resources, name,
                                json_pack("{so so so}", "registers", resource(line, "REG:"),
                                          "shared_bytes", resource(line, "SHARED:"), "stack_bytes",
                                          resource(line, "STACK:")));
        free(name);
    }
    free(line);
    fclose(text);
    return WK_OK;
}

static wk_status disassemble(binary *cubin, const inspection *request, json_t *resources,
                             json_t *functions)
{
    FILE *text;
    WK_TRY(run_cuda_tool(request->tool_folder, NULL,
                         (const char *[]){"nvdisasm", "-c", "-gi", binary_path(cubin), NULL},
                         &text));
    json_t *reports = read_disassembly(text, cubin, request), *report;
    fclose(text);
    size_t i;
    json_array_foreach (reports, i, report) {
        json_object_update(report, json_object_get(resources, member_text(report, "linkage_name")));
        json_array_append(functions, report);
    }
    json_decref(reports);
    return WK_OK;
}

static wk_status inspect_cubin(const char *path, const inspection *request, json_t *functions)
{
    binary *cubin;
    if (binary_open(path, &cubin) != WK_OK)
        return wk_fail(WK_ERROR_DATA, "cannot read its device code: %s", wk_last_error());
    json_t *resources = json_object();
    wk_status status = read_resources(cubin, request, resources);
    if (status == WK_OK && json_object_size(resources) > 0)
        status = disassemble(cubin, request, resources, functions);
    json_decref(resources);
    binary_close(cubin);
    return status;
}

static int is_visible(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static const int stop_signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

static bool is_told_to_stop(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction action;
        if (sigismember(&pending, stop_signals[i]) &&
            sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

/* cuobjdump writes the cubins into its working directory. Leaves `folder` empty. */
static wk_status extract_and_inspect(const char *path, const char *folder,
                                     const inspection *request, json_t *functions)
{
    FILE *text;
    wk_status status =
        run_cuda_tool(request->tool_folder, folder,
                      (const char *[]){"cuobjdump", "-xelf", "all", path, NULL}, &text);
    if (status == WK_OK)
        fclose(text);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, versionsort);
    if (status == WK_OK && count <= 0)
        status = wk_fail(WK_ERROR_DATA, "it holds no machine code for a GPU, at most PTX; compile "
                                        "with an option such as -arch=sm_90");
    for (int i = 0; i < count; i++) {
        char *cubin = new_text("%s/%s", folder, entries[i]->d_name);
        progress_update((double)i / count, NULL);
        if (status == WK_OK && is_told_to_stop())
            status = wk_fail(WK_ERROR_IO, "interrupted");
        /* Disassembly is slow, and the name tells the architecture. */
        if (status == WK_OK &&
            (!request->architecture || strcasestr(entries[i]->d_name, request->architecture)))
            status = inspect_cubin(cubin, request, functions);
        unlink(cubin);
        free(cubin);
        free(entries[i]);
    }
    free(entries);
    return status;
}

/* A signal to stop has to wait until the folder is removed. */
static wk_status inspect_fat_binary(const char *path, const inspection *request, json_t *functions)
{
    sigset_t held, original;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaddset(&held, stop_signals[i]);
    sigprocmask(SIG_BLOCK, &held, &original);
    const char *parent = getenv("TMPDIR");
    char *folder = new_text("%s/wavemeter-XXXXXX", parent && *parent ? parent : P_tmpdir);
    const wk_status status = mkdtemp(folder) ? extract_and_inspect(path, folder, request, functions)
                                             : wk_temporary_file_failed();
    rmdir(folder);
    free(folder);
    sigprocmask(SIG_SETMASK, &original, NULL);
    return status;
}

wk_status inspect_cuda(const char *path, bool is_cubin, const inspection *request,
                       json_t *functions)
{
    /* An absolute path holds in any directory, and cannot be taken for an option. */
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return wk_fail(WK_ERROR_IO, "%s", strerror(errno));
    const wk_status status =
        (is_cubin ? inspect_cubin : inspect_fat_binary)(absolute, request, functions);
    free(absolute);
    return status;
}
