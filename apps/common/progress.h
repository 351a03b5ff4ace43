/* A progress bar on standard error. It shows only on a terminal, and only once work proves long. */
#ifndef WK_APPS_PROGRESS_H
#define WK_APPS_PROGRESS_H

#include <stdbool.h>

void progress_start(const char *label);

/* A wk_progress callback that never cancels. A negative fraction means that the end is unknown. */
bool progress_update(double fraction, void *unused);

/* Erases the bar. The next update draws it again. */
void progress_clear(void);

#endif
