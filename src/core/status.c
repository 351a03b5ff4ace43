#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <wavekern/core.h>

static _Thread_local char last_error[1024];

const char *wk_version(void)
{
    return WK_VERSION;
}

const char *wk_last_error(void)
{
    return last_error;
}

wk_status wk_fail(wk_status status, const char *format, ...)
{
    char sentence[sizeof last_error]; /* an argument may be last_error itself */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    memcpy(last_error, sentence, strlen(sentence) + 1);
    return status;
}
