/* Any text is either a finite quantity or an error. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <wavekern/units.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    for (int kind = WK_QUANTITY_ANGLE; text && kind <= WK_QUANTITY_VELOCITY; kind++) {
        double value = NAN;
        if (wk_quantity_parse(text, (wk_quantity)kind, &value) == WK_OK && !isfinite(value))
            abort();
    }
    free(text);
    return 0;
}
