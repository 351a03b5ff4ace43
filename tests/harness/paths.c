#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/state.h"

static char scratch_folder[PATH_MAX];

static const char *join(const char *folder, const char *name)
{
    char *path = guarded_array(PATH_MAX, 0);
    CHECK(snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX);
    return path;
}

const char *test_data_path(const char *name)
{
    const char *folder = getenv("WAVEKERN_TEST_DATA");
    if (!folder)
        test_skip("WAVEKERN_TEST_DATA is not set");
    return join(folder, name);
}

const char *test_scratch_path(const char *name)
{
    if (!scratch_folder[0]) {
        snprintf(scratch_folder, PATH_MAX, "%s/wavekern-test-XXXXXX", P_tmpdir);
        CHECK(mkdtemp(scratch_folder));
    }
    return join(scratch_folder, name);
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *walk)
{
    (void)file, (void)type, (void)walk;
    return remove(path);
}

void paths_release(void)
{
    if (scratch_folder[0])
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    scratch_folder[0] = '\0';
}
