/* Option values of the radio subcommands. Each function exits on bad usage. */
#ifndef WK_APPS_RADIO_ARGUMENTS_H
#define WK_APPS_RADIO_ARGUMENTS_H

#include <wavekern/units.h>

/* `absent` where the option was not given. */
double quantity_argument(const char *option, const char *text, wk_quantity kind, double absent);
/* The same, for one that must be above zero. */
double positive_argument(const char *option, const char *text, wk_quantity kind, double absent);
size_t count_argument(const char *option, long long value);
/* The bytes of --memory, or 0 where it was not given. */
size_t memory_argument(const char *text);

#endif
