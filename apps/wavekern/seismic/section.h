/* An output with one trace for each gather: a stack, a velocity field or an attribute. */
#ifndef APPS_WAVEKERN_SEISMIC_SECTION_H
#define APPS_WAVEKERN_SEISMIC_SECTION_H

#include "seismic/pipeline.h"

typedef struct {
    const char *title;    /* "Stack" */
    const char *quantity; /* with its unit, for the colour bar; NULL for seismic amplitudes */
} section_kind;

typedef struct section section;

/* The extension chooses .npy, SU, SEG-Y or a PNG picture. Opening and finishing are collective. */
wk_status section_open(const char *path, section_kind kind, const seismic_input *input,
                       const wk_survey *survey, section **opened);

/* `samples` holds survey->samples values for each gather. */
wk_status section_add_trace(section *output, wk_trace trace, uint64_t index, const float *samples);
wk_status section_add(section *output, const wk_cmp *cmp, const float *samples);
wk_status section_add_batch(section *output, const pipeline_batch *batch, const float *samples);

/* Commits the file if `status` is WK_OK and discards it otherwise. Takes NULL too. */
wk_status section_finish(section *output, wk_status status);

/* The same for up to MOST_SECTIONS, which appear together or not at all. */
enum { MOST_SECTIONS = 8 };
wk_status section_finish_all(section *const *outputs, size_t count, wk_status status);

/* The header of a stack of `live` traces: that of `trace`, moved to its midpoint with no offset. */
wk_trace stacked_trace(wk_trace trace, size_t live);

/* The same for a gather, from its first live trace. */
wk_trace zero_offset_trace(const wk_cmp *cmp);

#endif
