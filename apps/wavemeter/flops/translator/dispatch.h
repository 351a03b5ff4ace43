/* Decides where a thread goes on whenever it has left translated code. */
#ifndef TRANSLATOR_DISPATCH_H
#define TRANSLATOR_DISPATCH_H

#include "threads.h"

/* Called by enter_translator. */
_Noreturn void dispatch(guest_thread *self);

/* Delivers any pending signal and goes on at `self->pc`. */
_Noreturn void run_program(guest_thread *self);

#endif
