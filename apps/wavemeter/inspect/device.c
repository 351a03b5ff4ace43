/* Finds the cubins in a file, and what each kernel in them needs of the GPU. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cuda_tools.h"
#include "disassembly.h"
#include "inspect.h"

static json_t *resource(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? json_integer(strtol(found + strlen(label), NULL, 10)) : json_null();
}

/* cuobjdump prints " Function NAME:", and on the next line "REG:28 STACK:0 SHARED:2048 ...". */
static void add_resources(FILE *text, json_t *reports)
{
    static const char heading[] = " Function ";
    json_t *by_name = json_object(), *current = NULL;
    for (size_t i = 0; i < json_array_size(reports); i++)
        json_object_set(by_name, member_text(json_array_get(reports, i), "linkage_name"),
                        json_array_get(reports, i));
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;) {
        if (current)
            json_object_update_new(current,
                                   json_pack("{so so so}", "registers", resource(line, "REG:"),
                                             "shared_bytes", resource(line, "SHARED:"),
                                             "stack_bytes", resource(line, "STACK:")));
        const char *name =
            strncmp(line, heading, strlen(heading)) == 0 ? line + strlen(heading) : NULL;
        current = name ? json_object_getn(by_name, name, strcspn(name, ":")) : NULL;
    }
    free(line);
    json_decref(by_name);
}

static wk_status inspect_cubin(const char *path, const inspection *request, json_t *functions)
{
    FILE *text;
    WK_TRY(run_cuda_tool(request->tool_folder, NULL,
                         (const char *[]){"nvdisasm", "-c", "-gi", path, NULL}, &text));
    const char *why;
    binary *cubin = binary_open(path, &why);
    json_t *reports = cubin ? read_disassembly(text, cubin, request) : NULL;
    binary_close(cubin);
    fclose(text);
    if (!reports)
        return wk_fail(WK_ERROR_DATA, "cannot read its device code: %s", why);
    const wk_status status = run_cuda_tool(
        request->tool_folder, NULL, (const char *[]){"cuobjdump", "-res-usage", path, NULL}, &text);
    if (status == WK_OK) {
        add_resources(text, reports);
        fclose(text);
        json_array_extend(functions, reports);
    }
    json_decref(reports);
    return status;
}

static int is_visible(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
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

wk_status inspect_cuda(const char *path, bool is_cubin, const inspection *request,
                       json_t *functions)
{
    /* An absolute path holds in any directory, and cannot be taken for an option. */
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return wk_fail(WK_ERROR_IO, "%s", strerror(errno));
    char *folder = new_text("%s/wavemeter-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    wk_status status;
    if (is_cubin) {
        status = inspect_cubin(absolute, request, functions);
    } else if (mkdtemp(folder)) {
        status = extract_and_inspect(absolute, folder, request, functions);
        rmdir(folder);
    } else {
        status = wk_fail(WK_ERROR_IO, "cannot make %s: %s", folder, strerror(errno));
    }
    free(folder);
    free(absolute);
    return status;
}
