/* The processes, or ranks, that run one subcommand together. Outside wavekern-mpi the team has one
 * member, and every function here does the obvious, so subcommands are written once.
 *
 * A collective function is one that all ranks call, in the same order. A rank that fails skips the
 * rest and calls team_agree, as cli_finish does. The others learn of it in their next collective
 * function, which then fails with that rank's status and message, as every later one does. */
#ifndef WK_APPS_TEAM_H
#define WK_APPS_TEAM_H

#include <wavekern/imaging.h>

typedef enum { TEAM_WORKING, TEAM_WAITING, TEAM_FAILED } team_state;

/* How the ranks reach each other. One thread at a time calls it. */
typedef struct {
    size_t rank, size;
    size_t local_rank, local_size; /* on this machine */
    int threads;                   /* this rank's share of the cores */
    bool has_false_terminal;       /* the launcher relays standard output through one */
    /* The lowest rank that has failed, or `size`. Unless the caller is working, it waits until one
     * has failed or all are waiting. */
    size_t (*first_failure)(team_state own);
    void (*combine)(void *values, size_t count, wk_combination how);
    void (*broadcast)(size_t from, void *data, size_t bytes);
    void (*exchange)(void *blocks, size_t block_bytes); /* of under 2 GB each */
    void (*send)(size_t from, size_t to, void *data, size_t bytes);
    void (*leave)(void);
} team_link;

void team_join(const team_link *link);
const team_link *team(void);

/* Rank 0 leads: it prints the messages and puts the outputs in place. */
bool team_is_leader(void);

/* Collective. Succeeds if `own` is WK_OK on every rank. */
wk_status team_agree(wk_status own);

/* Fails if another rank is known to have failed. Call it often during long work. */
wk_status team_check(void);

/* For all ranks to call after a failure that they agreed on, if they can do without that work. */
void team_try_again(void);

/* Collective. Ends every process but the leader, which goes on as a team of one. */
wk_status team_dismiss(void);

/* Collective. Dismisses the team, with a note, if `path` is a stream that only one can read. */
wk_status team_dismiss_for_pipe(const char *path);

/* Collective. All get the combination of everyone's values. */
wk_status team_combine(void *values, size_t count, wk_combination how);
wk_status team_sum(uint64_t *count);

/* Collective. All get, or the leader gets, the data of rank `from`. */
wk_status team_broadcast(size_t from, void *data, size_t bytes);
wk_status team_send_to_leader(size_t from, void *data, size_t bytes);

/* Collective. Of one block for each rank, fills in all but the caller's own. */
wk_status team_exchange(void *blocks, size_t block_bytes);

/* Collective. Extends the malloc block `*data` to hold everyone's `*bytes`, in the order of rank.
 */
wk_status team_concatenate(void **data, size_t *bytes);

#endif
