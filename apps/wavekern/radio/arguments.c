#include "radio/arguments.h"

#include <math.h>

#include "common/cli.h"

double quantity_argument(const char *option, const char *text, wk_quantity kind, double absent)
{
    double value = absent;
    if (text && wk_quantity_parse(text, kind, &value) != WK_OK)
        cli_usage_error("%s: %s", option, wk_last_error());
    return value;
}

double positive_argument(const char *option, const char *text, wk_quantity kind, double absent)
{
    double value = quantity_argument(option, text, kind, absent);
    if (text && value <= 0)
        cli_usage_error("%s is %s; it must be above zero", option, text);
    return value;
}

size_t count_argument(const char *option, long long value)
{
    if (value < 0)
        cli_usage_error("%s is %lld; it cannot be negative", option, value);
    return (size_t)value;
}

size_t memory_argument(const char *text)
{
    return (size_t)fmin(ceil(positive_argument("--memory", text, WK_QUANTITY_BYTES, 0)), 0x1p60);
}
