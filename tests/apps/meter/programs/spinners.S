/* Functions that count their argument down, each with a frame that no unwind table describes. */
        .intel_syntax noprefix
        .text
.macro  FUNCTION name
        .globl  \name
        .type   \name, @function
\name:
.endm
.macro  SPIN label
\label: dec     rdi
        jnz     \label
.endm

FUNCTION spin_pushes
        push    rbp
        push    rbx
        lea     rbp, [rip + pushes_loop] /* what looks like a return address, and is none */
        push    rbp
        SPIN    pushes_loop
        pop     rbp
        pop     rbx
        pop     rbp
        ret

/* As OpenBLAS does: a large aligned frame, with the old stack pointer in a register. */
FUNCTION spin_realigned
        push    rbx
        mov     rbx, rsp
        sub     rsp, 28672
        and     rsp, -4096
        SPIN    realigned_loop
        mov     rsp, rbx
        pop     rbx
        ret

/* The old stack pointer is on the stack, and the way out lies past a branch that leads nowhere. */
FUNCTION spin_saved_pointer
        mov     rax, rsp
        sub     rsp, 256
        and     rsp, -64
        mov     [rsp + 8], rax
        SPIN    saved_loop
        test    rdi, rdi
        jnz     1f
        mov     rsp, [rsp + 8]
        ret
1:      ud2

/* It has a table entry, which knows nothing of its frame. */
FUNCTION spin_false_table
        .cfi_startproc
        sub     rsp, 8
        mov     qword ptr [rsp], 0
        SPIN    false_loop
        add     rsp, 8
        ret
        .cfi_endproc

/* The time goes in a routine that it calls, and it leaves by a jump through a pointer. */
FUNCTION spin_nested
        push    rbp
        mov     rbp, rsp
        sub     rsp, rsi
        call    nested_loop
        leave
        lea     rax, [rip + 2f]
        jmp     rax
        SPIN    nested_loop
2:      ret

/* void fill_bytes(void *to, size_t count) */
FUNCTION fill_bytes
        mov     rcx, rsi
        rep stosb
        ret

        .section .note.GNU-stack, "", @progbits
