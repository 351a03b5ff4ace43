#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/state.h"

static char scratch_folder[PATH_MAX];

const char *test_scratch_path(const char *name)
{
    if (!scratch_folder[0]) {
        snprintf(scratch_folder, PATH_MAX, "%s/wavekern-test-XXXXXX", P_tmpdir);
        CHECK(mkdtemp(scratch_folder));
    }
    char *path = guarded_array(PATH_MAX, 0);
    CHECK(snprintf(path, PATH_MAX, "%s/%s", scratch_folder, name) < PATH_MAX);
    return path;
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
