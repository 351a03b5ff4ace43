/* What a recording shows. */
#ifndef WAVEMETER_PROFILE_ANALYSIS_H
#define WAVEMETER_PROFILE_ANALYSIS_H

#include <jansson.h>

#include "recording.h"

/* Has `symbols`, hottest first and each with its callers, and `samples_with_caller`. */
json_t *find_hot_symbols(const recording *record);

/* Has `frames`, an array of names, and `stacks`, each with `frames` (root first) and `samples`. */
json_t *name_stacks(const recording *record);

/* The mix of the innermost loop around the place, as mix_json gives it; or null if there is
 * none. */
json_t *describe_loop_at(code_location place);

/* The index of the frame whose call the user would ask about; 0 if the sample is in their own
 * code; or the depth if no such frame is on the stack. */
size_t calling_frame(const sampled_stack *stack);

#endif
