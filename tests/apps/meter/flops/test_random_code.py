"""Random machine code must compute what it computes natively, with the single-stepper's counts."""

import os
import random
import subprocess

import pytest

BLOCKS = 400
REGISTERS = ["rax", "rcx", "rdx", "r8", "r10", "r11"]
CONDITIONS = ["o", "no", "c", "nc", "z", "nz", "s", "ns", "p", "l", "g", "be"]
PLAIN = """add {a},{b} | adc {a},{b} | sbb {a},{b} | xor {a},{b} | cmp {a},{b} | inc {a} | dec {a}
    | neg {a} | not {a} | rol {a},cl | rcl {a},1 | xchg {a},{b} | xadd {a},{b} | cmpxchg {a},{b}
    | lea {a},[{b}+{a}*2+7] | mov {a},{b} | cmov{c} {a},{b} | set{c} r10b | set{c} cl | cmc | nop
    | mov r11w,77 | bswap {a} | push {a}; pop {b} | add [rip+cell],{a} | xor {a},[rip+cell]
    | addsd xmm0,xmm0 | mulps xmm0,xmm0 | cvtsi2sd xmm1,{a}; movq {b},xmm1"""
MASKED = "| kmovw k1,ecx | kmovw k1,r10d; vaddps zmm2{{k1}},zmm2,zmm2 | vmulpd zmm2{{k1}},zmm2,zmm2"
ENDINGS = """j{c} {ahead} | j{c} {ahead} | jmp {ahead} | call {leaf} | jrcxz 2f; lea {a},[{a}+1]; 2:
    | lea rsi,[rip+{ahead}]; jmp rsi | lea rsi,[rip+{leaf}]; call rsi | nop"""


def random_program(seed, has_masks):
    rng = random.Random(seed)

    def some(choices, count, block=0):
        for _ in range(count):
            a, b = (rng.choice(REGISTERS) for _ in range(2))
            ahead = f"block{min(block + rng.randint(1, 3), BLOCKS)}"
            fields = {"c": rng.choice(CONDITIONS), "leaf": f"leaf{rng.randrange(20)}"}
            yield rng.choice(choices.split("|")).format(a=a, b=b, ahead=ahead, **fields)

    plain = PLAIN + MASKED * has_masks
    lines = [".intel_syntax noprefix; .globl main; main: push rbx; mov edi,23; call raise"]
    lines += [f"mov {register},{rng.getrandbits(63)}" for register in REGISTERS]
    lines += ["kxnorw k1,k1,k1"] * has_masks
    lines += ["mov ebx,6; mov r9,rax; lea rax,[rip+name]; .byte 15,31,128; .long 0x574b0b01"]
    lines += ["mov rax,r9; cmp rax,rcx"]
    for block in range(BLOCKS):
        body = list(some(plain, rng.randrange(5)))
        if rng.random() < 0.1:
            body = [f"mov edi,{rng.randint(1, 20)}; 1:", *body, "dec edi; jnz 1b"]
        lines += [f"block{block}:", *body, *some(ENDINGS, 1, block)]
    lines += [f"block{BLOCKS}: dec ebx; jnz block0"]
    lines += [f"rol rbx,9; add rbx,{register}" for register in REGISTERS]
    lines += ["lea rax,[rip+name]; .byte 15,31,128; .long 0x574b0e01"]
    lines += [
        "lea rdi,[rip+format]; mov rsi,rbx; xor eax,eax; call printf; pop rbx; xor eax,eax; ret"
    ]
    for leaf in range(20):
        lines += [f"leaf{leaf}:", *some(plain, rng.randrange(3)), "ret"]
    lines += ['name: .asciz "work"; format: .asciz "%lx"; .data; cell: .quad 1']
    return "\n".join([*lines, '.section .note.GNU-stack,"",@progbits\n'])


@pytest.mark.parametrize("case", range(6))
def test_random_code(counted, compiled, assert_as_stepped, x86, tmp_path, case):
    seed = f"{os.environ.get('WAVEKERN_TEST_SEED', '')}{case}"
    source = tmp_path / "random.s"
    source.write_text(random_program(seed, "avx512f" in x86))
    program = compiled(source, "-no-pie" if case % 2 else "-pie")
    done = counted(program)
    assert done.stdout == subprocess.check_output([program])
    assert_as_stepped(done.regions["work"], program)
