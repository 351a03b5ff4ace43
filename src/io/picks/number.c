#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/picks/picks.h"

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

decimal_mark wk_decimal_mark_of(const char *text, bool is_small)
{
    const char *first = strpbrk(text, ".,"), *last = first;
    if (!first)
        return MARK_UNKNOWN;
    for (const char *next; (next = strpbrk(last + 1, ".,"));)
        last = next;
    if (first != last && *first == *last)
        return *last == '.' ? MARK_COMMA : MARK_POINT;
    text += *text == '-' || *text == '+';
    size_t before = count_digits(text);
    bool may_group = first == last && first == text + before && before >= 1 && before <= 3 &&
                     *text != '0' && count_digits(last + 1) == 3 && !last[4];
    return may_group && !is_small ? MARK_UNKNOWN : (decimal_mark)*last;
}

/* The length of the thousands separator at `text`, or 0. */
static size_t separator_length(const char *text, decimal_mark mark)
{
    /* Among them are UTF-8's no-break spaces and curly apostrophe. */
    const char *const separators[] = {
        mark == MARK_COMMA ? "." : ",", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
    for (size_t i = 0; i < WK_LENGTH(separators); i++) {
        size_t length = strlen(separators[i]);
        if (strncmp(text, separators[i], length) == 0 && count_digits(text + length) == 3)
            return length;
    }
    return 0;
}

/* The usual cell. Fifteen digits and their power of ten are exact, so the quotient is strtod's. */
static bool parse_short_decimal(const char *text, decimal_mark mark, double *value)
{
    int64_t whole = 0, scale = 0;
    int digits = 0;
    for (; *text; text++) {
        if (*text == (char)mark && !scale) {
            scale = 1;
            continue;
        }
        if (*text < '0' || *text > '9' || ++digits > DBL_DIG)
            return false;
        whole = 10 * whole + (*text - '0');
        scale *= 10;
    }
    *value = (double)whole / (double)WK_MAX(scale, 1);
    return digits > 0;
}

bool wk_parse_number(const char *text, decimal_mark mark, double *value)
{
    if (parse_short_decimal(text, mark, value))
        return true;
    char plain[64], *end;
    size_t length = 0;
    if (strncmp(text, "\xE2\x88\x92", 3) == 0) { /* a typographic minus */
        plain[length++] = '-';
        text += 3;
    }
    for (; *text && length + 1 < sizeof plain; text++) {
        if (!isdigit((unsigned char)*text) && *text != (char)mark && length > 0 &&
            isdigit((unsigned char)plain[length - 1]) && !memchr(plain, '.', length))
            text += separator_length(text, mark);
        plain[length++] = *text == (char)mark ? '.' : *text;
    }
    plain[length] = '\0';
    *value = strtod(plain, &end);
    if (end > plain && *end == '%') {
        *value /= 100;
        end++;
    }
    return end > plain && !*end && !*text && isfinite(*value);
}
