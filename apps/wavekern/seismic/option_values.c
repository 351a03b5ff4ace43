#include "seismic/option_values.h"

#include <stdlib.h>
#include <string.h>

double option_number(const char *option, double value, double low, double high)
{
    if (!(value >= low && value <= high))
        cli_usage_error("%s is %g; it must be from %g to %g", option, value, low, high);
    return value;
}

size_t option_count(const char *option, int value, int low, int high)
{
    return (size_t)option_number(option, value, low, high);
}

double option_quantity(const char *option, const char *text, wk_quantity kind, double unset,
                       double low, double high)
{
    static const char *const units[] = {[WK_QUANTITY_FREQUENCY] = "Hz",
                                        [WK_QUANTITY_TIME] = "s",
                                        [WK_QUANTITY_DISTANCE] = "m",
                                        [WK_QUANTITY_VELOCITY] = "m/s"};
    double value = unset;
    if (text && wk_quantity_parse(text, kind, &value) != WK_OK)
        cli_usage_error("%s: %s", option, wk_last_error());
    if (value != unset && !(value >= low && value <= high))
        cli_usage_error("%s is %g %s; it must be from %g to %g", option, value, units[kind], low,
                        high);
    return value;
}

double option_velocity(const char *option, const char *text)
{
    return option_quantity(option, text, WK_QUANTITY_VELOCITY, 0, 20, 1e5);
}

float option_stretch_mute(double value)
{
    return (float)option_number("--stretch-mute", value, 1.001, 1e6);
}

/* Reads one number, or two with one of the separators between. Returns how many. */
static int read_pair(const char *option, const char *text, const char *separators,
                     int32_t numbers[2])
{
    const char *at = text;
    for (int count = 1;; count++) {
        char *end;
        long long value = strtoll(at, &end, 10);
        if (end == at || value != (int32_t)value ||
            (*end && (!strchr(separators, *end) || count == 2)))
            cli_usage_error("%s is '%s'; it must be a whole number, or two with a colon", option,
                            text);
        numbers[count - 1] = (int32_t)value;
        if (!*end)
            return count;
        at = end + 1;
    }
}

wk_number_range option_range(const char *option, const char *text)
{
    if (!text)
        return (wk_number_range){0};
    int32_t ends[2];
    int count = read_pair(option, text, ":-", ends);
    if (ends[count - 1] < ends[0])
        cli_usage_error("%s is '%s'; the lower number comes first", option, text);
    return (wk_number_range){ends[0], ends[count - 1], true};
}

wk_header_word option_header_word(const char *option, const char *text)
{
    int32_t numbers[2] = {0};
    if (text) {
        read_pair(option, text, ":", numbers);
        option_count(option, numbers[0], 1, WK_TRACE_HEADER_BYTES - 1);
    }
    return (wk_header_word){numbers[0], numbers[1]};
}
