/* The passages between translated code and the translator's C code; see switch.S. */
#ifndef TRANSLATOR_SWITCH_H
#define TRANSLATOR_SWITCH_H

/* Offsets for the assembler. Each is asserted beside its structure. */
#define BANK_OTHER 16
#define BANK_RSP 24
#define BANK_THREAD 32
#define BANK_EXIT 40
#define THREAD_FLAGS 128
#define THREAD_RESUME_AT 136
#define THREAD_PENDING 144
#define THREAD_REUSABLE 148
#define THREAD_VECTORS 192
#define TRACE_GUEST 0
#define TRACE_NEXT 8
#define TRACE_INDIRECT_ENTRY 16

#define TRACE_BUCKETS (1 << 18)
#define TRACE_BUCKET_SHIFT 4
#define TRAP_FLAG 0x100

/* Reasons to leave translated code, other than a numbered exit. */
#define EXIT_LOOKUP 0xffffffff      /* an indirect branch to r11 found no translation */
#define EXIT_INTERRUPTED 0xfffffffe /* the signal handler stopped the thread */

/* From guarded_call: a signal came first, and the call was not made or is to be made again. */
#define CALL_REFUSED (-512)

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stddef.h>

struct guest_thread;

/* Entered from translated code. Saves the registers and calls dispatch. */
void enter_translator(void);

/* Entered from translated code with the target of a branch in r11. */
void find_target(void);
extern const char find_target_end[];

/* Loads the current thread's registers and goes to its `resume_at`. With a signal pending it sets
 * the trap flag. It may be restarted from the top at any point. */
_Noreturn void resume_program(void);
extern const char resume_program_end[];

/* A system call, unless a signal is pending. */
long guarded_call(long number, const long arguments[6]);
extern const char guard_begin[], guard_end[], guard_refused[];

/* A copy from or to the program's memory, which fails where that is not accessible. */
bool copy_checked(void *to, const void *from, size_t size);
extern const char copy_checked_move[], copy_checked_failed[];

/* clone(flags, child, parent_tid, child_tid, tls), with the child calling thread_begin(child). */
long clone_thread(long flags, struct guest_thread *child, long parent_tid, long child_tid,
                  long tls);

/* Marks the thread's memory as reusable and exits without touching it again. */
_Noreturn void exit_thread(struct guest_thread *thread, long status);

void return_from_signal(void);
#endif

#endif
