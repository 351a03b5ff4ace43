/* Turns a fault into a diagnosis, with the user's line and the calls that led there. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "fault.h"
#include "shared/frames.h"
#include "shared/report.h"

static diagnosis diagnose_instruction(const fault *crash)
{
    if (!crash->is_decoded)
        return (diagnosis){.kind = "missing instruction",
                           .what = new_text("is not one that this CPU knows"),
                           .fix = "Rebuild for this machine, with -march=native. If it was built "
                                  "so, a bad pointer has led the program into data."};
    if (x86_flow(&crash->instruction) == FLOW_TRAP)
        return (diagnosis){.kind = "trap",
                           .what = new_text("is a deliberate trap"),
                           .fix = "The compiler puts one at __builtin_trap and where it has proved "
                                  "undefined behaviour, such as a "
                                  "missing return. Build with -Wall -fsanitize=undefined."};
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
    if (crash->signal == SIGILL)
        return diagnose_instruction(crash);
    return crash->signal == SIGFPE ? diagnose_arithmetic(crash) : diagnose_access(crash);
}

/* The frame to blame: the user's innermost; without debug data, the innermost outside the system's
 * libraries. */
static size_t blamed_frame(const call_stack *stack)
{
    for (size_t i = 0; i < stack->depth; i++)
        if (frame_is_users(stack->frames[i]))
            return i;
    for (size_t i = 0; i < stack->depth; i++)
        if (stack->frames[i].file && !binary_is_installed(stack->frames[i].file))
            return i;
    return 0;
}

/* Each frame with the calls that were inlined into it, innermost first. */
static json_t *stack_json(const call_stack *stack)
{
    enum { MAX_INLINED = 32 };
    json_t *frames = json_array();
    for (const code_location *place = stack->frames; place < stack->frames + stack->depth;
         place++) {
        source_frame sources[MAX_INLINED];
        const size_t count =
            place->file ? binary_source_at(place->file, place->address, sources, MAX_INLINED) : 0;
        if (count == 0)
            json_array_append_new(frames, frame_json(*place));
        for (size_t i = 0; i < count; i++) {
            json_t *frame = source_frame_json(*place, &sources[i]);
            json_object_set_new(frame, "inlined", json_boolean(i + 1 < count));
            json_array_append_new(frames, frame);
        }
    }
    return frames;
}

/* The intrinsic or library function that the blamed line called, or null. */
static json_t *callee_json(const call_stack *stack, size_t blamed)
{
    const code_location place = stack->frames[blamed];
    if (blamed > 0)
        return stack->frames[blamed - 1].file
                   ? json_from_new_text(frame_callee_name(stack->frames, blamed))
                   : json_null();
    source_frame sources[32], own;
    if (!place.file || !binary_user_source_at(place.file, place.address, &own))
        return json_null();
    const size_t count = binary_source_at(place.file, place.address, sources, COUNT_OF(sources));
    for (size_t i = 1; i < count; i++)
        if (sources[i].file == own.file && sources[i].line == own.line &&
            sources[i - 1].file != own.file)
            return json_text(sources[i - 1].function);
    return json_null();
}

json_t *explain_fault(const fault *crash, bool was_fatal)
{
    unwinder cache = {0};
    call_stack stack;
    unwind(&cache, &crash->space, &crash->state, &stack);
    unwinder_free(&cache);
    const size_t blamed = blamed_frame(&stack);
    const diagnosis found = diagnose(crash);
    char text[X86_TEXT_SIZE];
    const bool has_instruction = crash->is_decoded && crash->code > 0;
    if (has_instruction)
        x86_format(&crash->instruction, text);

    json_t *report =
        json_pack("{so si si so sb ss so ss ss? ss? so so so so}", "program",
                  json_text(crash->program), "process", crash->process, "thread", crash->thread,
                  "signal", json_sprintf("SIG%s", sigabbrev_np(crash->signal)), "caught",
                  !was_fatal, "kind", found.kind, "what", json_from_new_text(found.what), "fix",
                  found.fix, "mnemonic", has_instruction ? x86_mnemonic(&crash->instruction) : NULL,
                  "instruction", has_instruction ? text : NULL, "address",
                  found.has_address ? json_sprintf("0x%" PRIx64, found.address) : json_null(),
                  "source", frame_json(stack.frames[blamed]), "through",
                  callee_json(&stack, blamed), "stack", stack_json(&stack));
    if (found.alignment)
        json_object_update_new(report, json_pack("{si si}", "alignment", found.alignment, "past",
                                                 (int)(found.address % found.alignment)));
    return report;
}
