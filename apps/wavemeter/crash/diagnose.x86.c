/* What a signal says of the instruction that raised it. */
#include <signal.h>

#include "fault.h"

static diagnosis diagnose_instruction(const fault *crash)
{
    if (!crash->is_decoded)
        return (diagnosis){.kind = "missing instruction",
                           .what = new_text("is not one that this CPU knows"),
                           .fix = "Rebuild for this machine, with -march=native. If it was built "
                                  "so, a bad pointer has led the program into data."};
    if (x86_flow(&crash->instruction) == FLOW_TRAP)
        return (diagnosis){
            .kind = "trap",
            .what = new_text("is a deliberate trap"),
            .fix = "The compiler puts one at __builtin_trap and where it has proved undefined "
                   "behaviour, such as a missing return. Build with -Wall -fsanitize=undefined."};
    return (diagnosis){.kind = "missing instruction",
                       .what = new_text("needs %s, which this CPU lacks or has switched off",
                                        x86_extension(&crash->instruction)),
                       .fix = "Rebuild for this machine (-march=native, here), or choose the code "
                              "path at run time with __builtin_cpu_supports."};
}

static diagnosis diagnose_arithmetic(const fault *crash)
{
    if (crash->code == FPE_INTDIV)
        return (diagnosis){
            .kind = "division",
            .what = new_text("divides an integer by zero, or the most negative one by -1"),
            .fix = "Check the divisor before this line."};
    const char *exception = crash->code == FPE_FLTDIV   ? "a division by zero"
                            : crash->code == FPE_FLTOVF ? "an overflow"
                            : crash->code == FPE_FLTINV ? "an invalid operation"
                                                        : "an underflow or an inexact result";
    return (diagnosis){.kind = "floating-point trap",
                       .what = new_text("gives %s, which the program asked to trap", exception),
                       .fix = "Check the operands, those in a vector's unused lanes too; or do not "
                              "enable the trap (feenableexcept, -ffpe-trap)."};
}

diagnosis diagnose(const fault *crash)
{
    if (crash->code <= 0 && crash->signal == SIGABRT)
        return (diagnosis){.kind = "abort",
                           .what = new_text("aborted"),
                           .fix = "An assertion, an uncaught exception or malloc's own checks "
                                  "stopped it: see its last message."};
    if (crash->code <= 0)
        return (diagnosis){.kind = "sent",
                           .what = new_text("was sent the signal, and did not fault"),
                           .fix = "Look for the call of kill or raise."};
    if (crash->signal == SIGTRAP)
        return (diagnosis){.kind = "trap",
                           .what = new_text("stops for a debugger, and none is attached"),
                           .fix = "Look for __builtin_debugtrap or a failed check that breaks into "
                                  "the debugger, or run the program under one. The padding between "
                                  "functions does this too, if a bad pointer leads there."};
    if (crash->signal == SIGILL)
        return diagnose_instruction(crash);
    return crash->signal == SIGFPE ? diagnose_arithmetic(crash) : diagnose_access(crash);
}
