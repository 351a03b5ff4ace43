/* Reads any bytes as picks, which must come out in order. */
#include <wavekern/seismic_io.h>

#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wk_pick_table picks;
    wk_distance_unit unit = size % 2 ? WK_UNIT_FEET : WK_UNIT_METRES;
    if (wk_picks_read(memory_file(data, size), unit, &picks) != WK_OK)
        return 0;
    for (const wk_pick_row *pick = picks.rows + 1; pick < picks.rows + picks.count; pick++) {
        int64_t key = wk_location_key(pick->location), before = wk_location_key(pick[-1].location);
        if (key < before || (key == before && !(pick->time > pick[-1].time)))
            abort();
    }
    wk_picks_write("/dev/null", unit, &picks);
    wk_picks_free(&picks);
    return 0;
}
