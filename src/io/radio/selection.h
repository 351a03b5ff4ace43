/* Which rows, channels and correlations of an open file a wk_vis_selection means. */
#ifndef WK_IO_RADIO_SELECTION_H
#define WK_IO_RADIO_SELECTION_H

#include "io/radio/stokes.h"
#include "io/radio/visfile.h"

/* What is taken from the rows of one setup. */
typedef struct {
    size_t *channels;
    size_t channel_count;
    double *frequencies; /* Followed by the widths. */
    size_t spectrum;
    wk_stokes_recipe recipes[WK_MAX_STOKES];
} setup_choice;

typedef struct {
    const wk_visfile *file;
    size_t field;
    const char *column;
    wk_stokes_range stokes;
    bool ignore_flags;
    setup_choice *setups;
    wk_spectrum *spectra;
    size_t spectrum_count;
    wk_row_run *runs;
    size_t *run_starts; /* Among the selected rows; one more than there are runs. */
    size_t run_count;
    size_t longest_row; /* In stored samples. */
} wk_vis_choice;

/* The caller frees `chosen`, after a failure too. */
wk_status wk_vis_choose(const wk_visfile *file, const wk_vis_selection *selection,
                        wk_vis_choice *chosen);
void wk_vis_choice_free(wk_vis_choice *chosen);

#endif
