/* A vendor library in miniature. The exported function only jumps to a routine that has no unwind
 * data, and whose loop shows in a profile under the name of a label. */
        .intel_syntax noprefix
        .text

/* void vendor_copy_32f(const float *from, float *to, size_t n), for n a positive multiple of 8 */
        .globl  vendor_copy_32f
        .type   vendor_copy_32f, @function
vendor_copy_32f:
        jmp     own_copy
        .size   vendor_copy_32f, . - vendor_copy_32f

own_copy:
        push    rbx
        sub     rsp, 64
        xor     ebx, ebx
        .p2align 5
LOOPgas_2:
        movups  xmm0, [rdi + 4 * rbx]
        movups  xmm1, [rdi + 4 * rbx + 16]
        movups  [rsi + 4 * rbx], xmm0
        movups  [rsi + 4 * rbx + 16], xmm1
        add     rbx, 8
        cmp     rbx, rdx
        jb      LOOPgas_2
        add     rsp, 64
        pop     rbx
        ret

        .section .note.GNU-stack, "", @progbits
