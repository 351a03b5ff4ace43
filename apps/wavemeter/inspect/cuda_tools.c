#include "cuda_tools.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/grow.h"

/* The absolute path of the first match, on the heap; or NULL. */
static char *find_below(const char *folder, const char *pattern, const char *name)
{
    if (!folder)
        return NULL;
    char *wanted = new_text("%s/%s%s", folder, pattern, name), *found = NULL;
    glob_t matches = {0};
    if (glob(wanted, GLOB_NOCHECK, NULL, &matches) == 0 && access(matches.gl_pathv[0], X_OK) == 0)
        found = realpath(matches.gl_pathv[0], NULL);
    globfree(&matches);
    free(wanted);
    return found;
}

/* pip puts the tools on no path, but into the packages beside each bin folder's Python. */
static char *find_tool(const char *name)
{
    static const char in_packages[] = "../lib/python3*/*-packages/nvidia/*/bin/";
    const char *path = getenv("PATH"), *home = getenv("HOME"), *cuda = getenv("CUDA_HOME");
    char *folders = new_text("%s:%s/bin:/usr/local/cuda/bin:%s/.local/lib", path ? path : "",
                             cuda ? cuda : "/opt/cuda", home ? home : "");
    char *found = NULL;
    for (char *rest, *folder = strtok_r(folders, ":", &rest); folder && !found;
         folder = strtok_r(NULL, ":", &rest)) {
        found = find_below(folder, "", name);
        found = found ? found : find_below(folder, in_packages, name);
    }
    free(folders);
    return found;
}

/* Returns 0 or an errno. */
static int spawn_and_wait(const char *path, const char *directory, const char *const *command,
                          FILE *output, FILE *errors, int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    if (directory)
        posix_spawn_file_actions_addchdir_np(&actions, directory);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, the tool's status is lost */
    pid_t child;
    const int error = posix_spawn(&child, path, &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error ? error : waitpid(child, status, 0) == child ? 0 : errno;
}

static wk_status run_at(const char *path, const char *directory, const char *const *command,
                        FILE *output)
{
    FILE *errors = output ? tmpfile() : NULL;
    if (!errors)
        return wk_fail(WK_ERROR_IO, "cannot make a temporary file: %s", strerror(errno));
    int status = 0;
    const int error = spawn_and_wait(path, directory, command, output, errors, &status);
    char message[512] = "";
    if (fseek(errors, 0, SEEK_SET) == 0 && fgets(message, sizeof message, errors))
        message[strcspn(message, "\n")] = '\0';
    fclose(errors);
    if (error)
        return wk_fail(WK_ERROR_IO, "cannot run %s: %s", path, strerror(error));
    if (status != 0)
        return wk_fail(WK_ERROR_DATA, "%s failed: %s", command[0], message);
    rewind(output);
    return WK_OK;
}

wk_status run_cuda_tool(const char *tool_folder, const char *directory, const char *const *command,
                        FILE **output)
{
    char *path = tool_folder ? find_below(tool_folder, "", command[0]) : find_tool(command[0]);
    if (!path)
        return wk_fail(WK_ERROR_UNSUPPORTED,
                       "reading CUDA code needs NVIDIA's %s, which is not %s%s. Run 'pip install "
                       "nvidia-cuda-cuobjdump "
                       "nvidia-cuda-nvdisasm', or name its folder with --cuda-tools",
                       command[0], tool_folder ? "in " : "installed",
                       tool_folder ? tool_folder : "");
    *output = tmpfile();
    const wk_status status = run_at(path, directory, command, *output);
    if (status != WK_OK && *output)
        fclose(*output);
    free(path);
    return status;
}
