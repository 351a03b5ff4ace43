/* What the runner resets around each test. */
#ifndef WK_TESTS_STATE_H
#define WK_TESTS_STATE_H

#include "harness/harness.h"

void random_restart(void);
void paths_release(void);

/* Frees every guarded array. Fails the test if `check` is set and one was overrun. */
void guarded_release(bool check);

/* Where the current sweep stands, or nothing. */
extern char sweep_position[64];

#endif
