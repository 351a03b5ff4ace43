#include "functions.h"

wk_status plot_sweeps(json_t *report, const char *path)
{
    (void)report;
    return wk_fail(WK_ERROR_UNSUPPORTED, "this build cannot draw %s", path);
}
