#include "common/team.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cli.h"

static team_link members = {.size = 1, .local_size = 1};

static struct {
    wk_status status;
    char message[1024];
} failure;

void team_join(const team_link *link)
{
    members = *link;
}

const team_link *team(void)
{
    return &members;
}

bool team_is_leader(void)
{
    return members.rank == 0;
}

static wk_status vote(team_state state, wk_status own)
{
    if (members.size == 1)
        return own;
    size_t failed = failure.status == WK_OK ? members.first_failure(state) : members.size;
    if (failed == members.rank) {
        failure.status = own;
        if (team_is_leader())
            snprintf(failure.message, sizeof failure.message, "%s", wk_last_error());
        else
            snprintf(failure.message, sizeof failure.message, "rank %zu: %s", failed,
                     wk_last_error());
    }
    if (failed < members.size)
        members.broadcast(failed, &failure, sizeof failure);
    return failure.status == WK_OK ? WK_OK : wk_fail(failure.status, "%s", failure.message);
}

wk_status team_agree(wk_status own)
{
    return vote(own == WK_OK ? TEAM_WAITING : TEAM_FAILED, own);
}

wk_status team_check(void)
{
    return vote(TEAM_WORKING, WK_OK);
}

void team_try_again(void)
{
    failure.status = WK_OK;
}

wk_status team_dismiss(void)
{
    WK_TRY(team_agree(WK_OK));
    if (members.size > 1)
        members.leave();
    if (!team_is_leader())
        exit(CLI_DONE);
    members.size = members.local_size = 1;
    return WK_OK;
}

wk_status team_dismiss_for_pipe(const char *path)
{
    struct stat file;
    uint64_t pipes = strcmp(path, "-") == 0 ||
                     (stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
    WK_TRY(team_sum(&pipes));
    if (pipes == 0 || members.size == 1)
        return WK_OK;
    cli_note("ranks cannot share a pipe, so one does all the work; name a file instead");
    return team_dismiss();
}

wk_status team_combine(void *values, size_t count, wk_combination how)
{
    WK_TRY(team_agree(WK_OK));
    if (members.size > 1)
        members.combine(values, count, how);
    return WK_OK;
}

wk_status team_sum(uint64_t *count)
{
    double sum = (double)*count;
    WK_TRY(team_combine(&sum, 1, WK_COMBINE_SUM_F64));
    *count = (uint64_t)sum;
    return WK_OK;
}

wk_status team_broadcast(size_t from, void *data, size_t bytes)
{
    WK_TRY(team_agree(WK_OK));
    if (members.size > 1)
        members.broadcast(from, data, bytes);
    return WK_OK;
}

wk_status team_send_to_leader(size_t from, void *data, size_t bytes)
{
    WK_TRY(team_agree(WK_OK));
    if (from != 0)
        members.send(from, 0, data, bytes);
    return WK_OK;
}

wk_status team_exchange(void *blocks, size_t block_bytes)
{
    WK_TRY(team_agree(WK_OK));
    if (members.size > 1)
        members.exchange(blocks, block_bytes);
    return WK_OK;
}

wk_status team_concatenate(void **data, size_t *bytes)
{
    uint64_t total = *bytes;
    WK_TRY(team_sum(&total));
    if (members.size == 1 || total == 0)
        return WK_OK;
    char *all = malloc(total);
    wk_status status = team_agree(all ? WK_OK : wk_fail(WK_ERROR_MEMORY, "out of memory"));
    if (!all || status != WK_OK) {
        free(all);
        return status;
    }
    for (size_t from = 0, at = 0, share; from < members.size; from++, at += share) {
        share = *bytes;
        members.broadcast(from, &share, sizeof share);
        if (from == members.rank && share > 0)
            memcpy(all + at, *data, share);
        members.broadcast(from, all + at, share);
    }
    free(*data);
    *data = all;
    *bytes = total;
    return WK_OK;
}
