/* Functions of one 256-bit vector whose costs follow from a core's published figures. */
        .intel_syntax noprefix
        .text
.macro  FUNCTION name
        .p2align 6
        .globl  \name
        .type   \name, @function
\name:
.endm

/* COUNT instructions that each wait for the last. */
.macro  CHAIN name, instruction, count
FUNCTION \name
        .rept   \count
        \instruction ymm0, ymm0, ymm1
        .endr
        ret
.endm

/* 96 instructions in 12 independent chains. */
.macro  SPREAD name, instruction
FUNCTION \name
        .rept   8
        .irp    i, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
        \instruction ymm\i, ymm1, ymm2
        .endr
        .endr
        ret
.endm

        CHAIN   fma_chain_1, vfmadd231pd, 1
        CHAIN   add_chain_1, vaddpd, 1
        CHAIN   fma_chain_32, vfmadd231pd, 32
        CHAIN   add_chain_32, vaddpd, 32
        SPREAD  fma_spread_96, vfmadd231pd
        SPREAD  add_spread_96, vaddpd

        .section .note.GNU-stack, "", @progbits
