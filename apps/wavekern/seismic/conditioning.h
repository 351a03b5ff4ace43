/* What is done to traces before any analysis: a top mute, then automatic gain control. */
#ifndef APPS_WAVEKERN_SEISMIC_CONDITIONING_H
#define APPS_WAVEKERN_SEISMIC_CONDITIONING_H

#include <wavekern/seismic_io.h>

enum { MAX_MUTE_POINTS = 64 };

typedef struct {
    struct {
        double offset, time;
    } mute[MAX_MUTE_POINTS]; /* by rising offset */
    size_t mute_points;
    double agc_window; /* seconds; 0 for none */
} conditioning;

/* Each is the option's text, or NULL. Cuts up `mute`. Exits on bad usage. */
conditioning conditioning_from_options(char *mute, const char *agc);

wk_status condition_gather(const conditioning *settings, const wk_survey *survey,
                           const wk_cmp *cmp);

#endif
