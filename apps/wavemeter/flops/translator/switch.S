#include <sys/syscall.h>

#include "switch.h"

.intel_syntax noprefix
.section .note.GNU-stack, "", @progbits
.text

.macro exported name
.globl \name
\name:
.endm

/* A thread's structure starts with its registers, and its stack lies just below it. */
.macro each_register operation
    .set .Lnumber, 0
    .irp register, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        .ifnc \register, rsp
            \operation \register
        .endif
        .set .Lnumber, .Lnumber + 1
    .endr
.endm

.macro save register
    mov [rsp + 8 * .Lnumber], \register
.endm

.set .Linterrupt_frame, 40
.macro load register
    mov \register, [rsp + .Linterrupt_frame + 8 * .Lnumber]
.endm

.macro vector_state with_xsave, without_xsave
    mov eax, [rip + vector_components]
    xor edx, edx
    test eax, eax
    jz 1f
    \with_xsave [rsp + THREAD_VECTORS]
    jmp 2f
1:  \without_xsave [rsp + THREAD_VECTORS]
2:
.endm

exported enter_translator
    mov gs:[BANK_RSP], rsp
    mov rsp, gs:[BANK_THREAD]
    each_register save
    pushfq
    pop qword ptr [rsp + THREAD_FLAGS]
    push 0 /* the program may have set the direction or the alignment-check flag */
    popfq
    mov rax, gs:[BANK_RSP]
    mov [rsp + 8 * 4], rax
    vector_state xsave64, fxsave64
    mov rdi, rsp
    call dispatch

exported resume_program
    mov rsp, gs:[BANK_THREAD]
    vector_state xrstor64, fxrstor64
    mov rbx, rsp
    mov rcx, [rbx + THREAD_FLAGS]
    cmp dword ptr [rbx + THREAD_PENDING], 0
    je 1f
    or rcx, TRAP_FLAG
    /* iretq sets the stack, the flags and the address at once, and makes new code visible. */
1:  mov eax, ss
    push rax
    push qword ptr [rbx + 8 * 4]
    push rcx
    mov eax, cs
    push rax
    push qword ptr [rbx + THREAD_RESUME_AT]
    each_register load
    iretq
exported resume_program_end

.macro restore_flags_and_rax
    add al, 0x7f
    sahf
    mov rax, gs:[BANK_OTHER]
.endm

exported find_target
    mov gs:[BANK_OTHER], rax
    lahf
    seto al
    mov r10d, r11d
    shr r10d, TRACE_BUCKET_SHIFT
    and r10d, TRACE_BUCKETS - 1
    shl r10d, 3
    add r10, [rip + trace_buckets]
    sub r10, TRACE_NEXT
1:  mov r10, [r10 + TRACE_NEXT]
    test r10, r10
    jz 2f
    cmp r11, [r10 + TRACE_GUEST]
    jne 1b
    mov r10, [r10 + TRACE_INDIRECT_ENTRY]
    test r10, r10
    jz 2f
    /* Take over the target's slot in the first-level table. */
    mov gs:[BANK_RSP], rdx
    movzx edx, r11w
    shl edx, 3
    add rdx, [rip + indirect_targets]
    mov [rdx], r10
    mov rdx, gs:[BANK_RSP]
    restore_flags_and_rax
    jmp r10
2:  restore_flags_and_rax
    mov dword ptr gs:[BANK_EXIT], EXIT_LOOKUP
    jmp enter_translator
exported find_target_end

exported guarded_call
    mov rax, rdi
    mov rdi, [rsi]
    mov rdx, [rsi + 16]
    mov r10, [rsi + 24]
    mov r8, [rsi + 32]
    mov r9, [rsi + 40]
    mov rsi, [rsi + 8]
    mov rcx, gs:[BANK_THREAD]
exported guard_begin
    cmp dword ptr [rcx + THREAD_PENDING], 0
    jne guard_refused
    syscall
exported guard_end
    ret
exported guard_refused
    mov rax, CALL_REFUSED
    ret

exported copy_checked
    mov rcx, rdx
exported copy_checked_move
    rep movsb
    mov eax, 1
    ret
exported copy_checked_failed
    xor eax, eax
    ret

exported clone_thread
    mov r10, rcx
    mov eax, SYS_clone
    syscall
    test rax, rax
    jz 1f
    ret
1:  mov rdi, rsp
    call thread_begin

exported exit_thread
    mov dword ptr [rdi + THREAD_REUSABLE], 1
    mov rdi, rsi
    mov eax, SYS_exit
    syscall

exported return_from_signal
    mov eax, SYS_rt_sigreturn
    syscall
