/* A CRS search by its definition, in double and in seconds. */
#ifndef WK_TESTS_CRS_REFERENCE_H
#define WK_TESTS_CRS_REFERENCE_H

#include "fixtures.h"

enum { MAX_CRS_GATHERS = 6, MAX_CRS_TRIALS = 4 };

typedef struct {
    wk_gather gathers[MAX_CRS_GATHERS];
    double midpoints[MAX_CRS_GATHERS];
    wk_crs_line line;
    wk_crs_options options;
    wk_crs_surface trials[MAX_CRS_TRIALS], *start;
    size_t trial_count, cells;
    wk_crs_state state; /* its surfaces are a copy of `start` */
} crs_case;

/* Damaged noise, with unrelated surfaces at each sample. */
void make_crs_case(crs_case *made, size_t samples, size_t max_fold);

/* Checks the state after a search. Returns how many samples were live and compared. */
size_t check_crs_case(const crs_case *c);

#endif
