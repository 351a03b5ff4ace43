#include "radio/signals.h"

#include <signal.h>
#include <stddef.h>

#include "common/progress.h"

static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
enum { COUNT = sizeof NUMBERS / sizeof *NUMBERS };

static void (*usual[COUNT])(int);
static volatile sig_atomic_t held;

static void hold(int number)
{
    held = number;
}

void signals_hold(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        usual[i] = signal(NUMBERS[i], hold);
        if (usual[i] == SIG_IGN)
            signal(NUMBERS[i], SIG_IGN);
    }
}

bool signals_none_held(double fraction, void *context)
{
    (void)fraction, (void)context;
    return !held;
}

bool signals_progress(double fraction, void *context)
{
    return progress_update(fraction, context) && !held;
}

void signals_release(void)
{
    for (size_t i = 0; i < COUNT; i++)
        signal(NUMBERS[i], usual[i]);
    if (held)
        raise(held);
}
