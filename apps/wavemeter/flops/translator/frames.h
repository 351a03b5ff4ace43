/* Enters and leaves the program's signal handlers, with the frames that the kernel would make. */
#ifndef TRANSLATOR_FRAMES_H
#define TRANSLATOR_FRAMES_H

#include "threads.h"

/* The parts of the processor's state that xsave is to save; 0 where there is only fxsave. */
extern uint32_t vector_components;

void frames_start(void);

/* Gives the thread the floating-point modes that a program or a signal handler starts with. */
void reset_floating_point(guest_thread *self);

/* Where a ucontext_t keeps the register with this number. */
int context_index(unsigned number);

/* Acts on the pending signal. Returns the signal mask to go on with. */
uint64_t deliver_signal(guest_thread *self);

/* rt_sigreturn. Returns false if a signal came first. */
bool emulate_sigreturn(guest_thread *self);

/* sigaltstack, with the arguments of the system call. */
long emulate_sigaltstack(guest_thread *self, const long arguments[6]);

#endif
