#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <wavekern/output.h>

#include "harness/harness.h"

static wk_output *start_file(const char *path, const char *text)
{
    wk_output *output;
    CHECK_OK(wk_output_open(path, &output));
    CHECK_OK(wk_output_write(output, text, strlen(text)));
    return output;
}

static bool holds(const char *path, const char *text)
{
    char found[64] = "";
    FILE *file = fopen(path, "r");
    CHECK(file);
    size_t length = fread(found, 1, sizeof found - 1, file);
    fclose(file);
    return length == strlen(text) && strcmp(found, text) == 0;
}

static bool nothing_is_left_over(void)
{
    glob_t found;
    int result = glob(test_scratch_path(".wavekern*"), 0, NULL, &found);
    globfree(&found);
    return result == GLOB_NOMATCH;
}

TEST(a_file_changes_only_at_the_commit)
{
    const char *path = test_scratch_path("out");
    CHECK_OK(wk_output_commit(start_file(path, "old")));
    wk_output_discard(start_file(path, "discarded"));
    wk_output *output = start_file(path, "new");
    CHECK(holds(path, "old"));
    CHECK_OK(wk_output_commit(output));
    CHECK(holds(path, "new") && nothing_is_left_over());
}

TEST(links_and_permissions_are_kept)
{
    const char *path = test_scratch_path("out"), *link = test_scratch_path("link");
    CHECK_OK(wk_output_commit(start_file(path, "old")));
    CHECK(chmod(path, 0640) == 0 && symlink(path, link) == 0);
    CHECK_OK(wk_output_commit(start_file(link, "new")));
    struct stat file;
    CHECK(holds(path, "new") && stat(path, &file) == 0 && (file.st_mode & 0777) == 0640);
    CHECK_FAILS(wk_output_check_distinct(path, link), WK_ERROR_ARGUMENT, "is the input");
    CHECK_OK(wk_output_check_distinct(path, test_scratch_path("other")));
}

TEST(a_full_disk_spoils_no_file_of_a_set)
{
    const char *first = test_scratch_path("first"), *second = test_scratch_path("second");
    CHECK_OK(wk_output_commit(start_file(first, "old")));
    wk_output *set[] = {start_file(first, "new"), start_file(second, "more than will fit")};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    wk_status status = wk_output_commit_all(set, 2);
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK_FAILS(status, WK_ERROR_IO, "second");
    CHECK(holds(first, "old") && access(second, F_OK) != 0 && nothing_is_left_over());
}

TEST(a_signal_handler_can_remove_unfinished_files)
{
    wk_output *output = start_file(test_scratch_path("out"), "half");
    CHECK(!nothing_is_left_over());
    wk_output_abandon_all();
    CHECK(nothing_is_left_over());
    wk_output_discard(output);
}

TEST(a_path_that_cannot_be_written_is_named)
{
    wk_output *output;
    CHECK_FAILS(wk_output_open(test_scratch_path("no/out"), &output), WK_ERROR_IO,
                "no/out: No such file");
    CHECK_FAILS(wk_output_open(test_scratch_path("."), &output), WK_ERROR_IO, "Is a directory");
}
