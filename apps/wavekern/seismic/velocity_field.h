/* Velocities at any gather and time, from picks at some of them. */
#ifndef APPS_WAVEKERN_SEISMIC_VELOCITY_FIELD_H
#define APPS_WAVEKERN_SEISMIC_VELOCITY_FIELD_H

#include "seismic/pipeline.h"

#define VELOCITY_HELP "picks as CSV or sunmo's cdp= tnmo= vnmo=, or one velocity"

typedef struct {
    int32_t inline_number;
    const wk_velocity_function *functions; /* by crossline in 3-D, and else by cdp */
    size_t count;
} velocity_line;

/* Zero it to begin. */
typedef struct {
    wk_pick *picks;
    wk_velocity_function *functions;
    velocity_line *lines;
    size_t pick_count, line_count;
    bool is_3d;
} velocity_field;

/* `source`, the value of `option`, is a picks file, one constant velocity, or NULL to pick from the
 * input. Refuses an `output` that is that file. */
wk_status picks_from_option(const char *option, const char *source, seismic_input *input,
                            const char *output, wk_pick_table *table);
wk_status velocity_field_read(const char *option, const char *source, seismic_input *input,
                              const char *output, velocity_field *field);

/* The table is sorted. The field does not refer to it afterwards. */
wk_status velocity_field_make(const wk_pick_table *table, velocity_field *field);
void velocity_field_free(velocity_field *field);

/* Between inlines, as between cdps, 1/v^2 is linear. */
wk_status velocity_field_at(const velocity_field *field, wk_location location, wk_time_axis axis,
                            float *velocities);

/* Fills velocities[batch->count][samples]. */
wk_status velocity_field_sample(const velocity_field *field, const pipeline_batch *batch,
                                float *velocities);

/* The picks that hold unmixed at this location, or NULL. */
const wk_velocity_function *velocity_field_picks_at(const velocity_field *field,
                                                    wk_location location);

#endif
