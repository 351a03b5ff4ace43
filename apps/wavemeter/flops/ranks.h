/* Reports of the ranks of an MPI job. */
#ifndef WAVEMETER_FLOPS_RANKS_H
#define WAVEMETER_FLOPS_RANKS_H

#include <jansson.h>

#include <wavekern/core.h>

typedef struct {
    int number; /* -1 outside a job */
    int size;   /* 0 where the launcher does not say */
} job_rank;

job_rank rank_from_environment(void);

/* "out.json" becomes "out.rank3.json" in a job. The caller frees the result. NULL for NULL. */
char *path_for_rank(const char *path, job_rank rank);

/* Reads the reports in the NULL-terminated `paths`, and sums them as those of concurrent ranks. */
wk_status merge_reports(const char *const *paths, json_t **merged);

#endif
