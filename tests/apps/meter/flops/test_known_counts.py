"""Loops of one instruction, whose counts follow from the processor manuals."""

from typing import NamedTuple

import pytest

ROUNDS = 1003


class Case(NamedTuple):
    code: str
    needs: str
    precision: str = "f64"
    width: str = "scalar"
    flops: int = 0
    fused: int = 0
    masked: int = 0
    loaded: int = 0
    stored: int = 0


def arithmetic_cases():
    shapes = [("s", "xmm", "scalar"), ("p", "xmm", "128"), ("p", "ymm", "256"), ("p", "zmm", "512")]
    for letter, bits in [("h", 16), ("s", 32), ("d", 64)]:
        for form, register, width in shapes:
            lanes = 1 if form == "s" else int(width) // bits
            needs = "avx512_fp16" if bits == 16 else "avx512f" if width == "512" else "fma"
            kind = (needs, f"f{bits}", width)
            r = f"%{register}1"
            for name in ["add", "sub", "mul", "div", "min", "max"]:
                yield Case(f"v{name}{form}{letter} {r},{r},{r}", *kind, lanes)
                if register == "xmm" and bits > 16:
                    yield Case(f"{name}{form}{letter} {r},{r}", "sse2", *kind[1:], lanes)
            yield Case(f"vsqrt{form}{letter} {r},{r}" + f",{r}" * (form == "s"), *kind, lanes)
            for name in ["fmadd132", "fmsub213", "fnmadd231", "fnmsub132"]:
                code = f"v{name}{form}{letter} (%rbx),{r},{r}"
                yield Case(code, *kind, 2 * lanes, 2 * lanes, loaded=lanes * bits // 8)
            # k1 has every fourth lane on, from the second.
            off = lanes - (lanes + 2) // 4
            masking = "avx512_fp16" if bits == 16 else "avx512vl"
            code = f"vfmadd231{form}{letter} {r},{r},{r}{{%k1}}"
            yield Case(code, masking, *kind[1:], 2 * lanes, 2 * lanes, 2 * off)


OTHER_CASES = [
    Case("haddps %xmm1,%xmm1", "pni", "f32", "128", 4),
    Case("vaddsubpd %ymm1,%ymm1,%ymm1", "avx", "f64", "256", 4),
    Case("vfmaddsub231ps %ymm1,%ymm1,%ymm1", "fma", "f32", "256", 16, 16),
    Case("dpps $255,%xmm1,%xmm1", "sse4_1", "f32", "128", 8, 8),
    Case("rcpps %xmm1,%xmm1", "sse", "f32", "128", 4),
    Case("rsqrtss %xmm1,%xmm1", "sse", "f32", "scalar", 1),
    Case("vrsqrt14pd %zmm1,%zmm1", "avx512f", "f64", "512", 8),
    Case("vaddpd {rz-sae},%zmm1,%zmm1,%zmm1", "avx512f", "f64", "512", 8),
    Case("vmulps (%rbx){1to16},%zmm1,%zmm1{%k1}{z}", "avx512f", "f32", "512", 16, 0, 12, 4),
    Case("vdpbf16ps %zmm1,%zmm1,%zmm1{%k1}", "avx512_bf16", "bf16", "512", 64, 64, 48),
    Case("vfmaddcph %zmm1,%zmm1,%zmm2", "avx512_fp16", "f16", "512", 128, 128),
    Case("addsd data(%rip),%xmm1", "sse2", "f64", "scalar", 1, loaded=8),
    Case("fld1; fmull (%rbx); fsqrt; fstpt 64(%rbx)", "fpu", "f80", "scalar", 2, 0, 0, 8, 10),
    # None of these is a FLOP.
    Case("xorps %xmm1,%xmm1; cmpltpd %xmm1,%xmm2; cvtsi2sd %eax,%xmm2; paddd %xmm1,%xmm2", "sse2"),
    Case("roundpd $0,%xmm1,%xmm1; pmaxsd %xmm1,%xmm2; ucomisd %xmm1,%xmm2", "sse4_1"),
    Case("lea 8(%rbx),%rax; nopl 8(%rbx); prefetcht0 (%rbx)", "sse2"),
    Case("addl $0,(%rbx)", "sse2", loaded=4, stored=4),
    Case("push %rax; pop %rax", "sse2", loaded=8, stored=8),
    Case("vmovntps %zmm1,64(%rbx)", "avx512f", stored=64),
    Case("kxnorw %k0,%k0,%k2; vgatherdps (%rbx,%zmm0),%zmm1{%k2}", "avx512f", loaded=64),
    Case("kxnorw %k0,%k0,%k2; vscatterqps %ymm0,(%rbx,%zmm0){%k2}", "avx512f", stored=32),
    Case("vpcmpeqd %xmm2,%xmm2,%xmm2; vgatherdpd %xmm2,(%rbx,%xmm0),%xmm1", "avx2", loaded=16),
    Case(
        "mov %rbx,%rsi; lea 512(%rbx),%rdi; mov $37,%ecx; rep movsq", "fpu", loaded=296, stored=296
    ),
    Case("mov %rbx,%rdi; mov $0,%eax; mov $99,%ecx; repne scasb", "fpu", loaded=1),
]
CASES = [*arithmetic_cases(), *OTHER_CASES]


def marker(code, index):
    return f"lea name{index}(%rip),%rax; .byte 0x0f,0x1f,0x80; .long {code:#x}"


def assembly(cases, x86):
    lines = [".globl main; main: push %rbx; lea data(%rip),%rbx"]
    if "avx512bw" in x86:
        lines.append("mov $0x22222222,%eax; kmovd %eax,%k1; vzeroall")
    for index, case in enumerate(cases):
        lines += [
            f"pxor %xmm0,%xmm0; pxor %xmm1,%xmm1; mov ${ROUNDS},%edx",
            marker(0x574B0B01, index),
            f"1: {case.code}; dec %edx; jnz 1b",
            marker(0x574B0E01, index),
        ]
    lines.append("pop %rbx; xor %eax,%eax; ret")
    lines += [f'name{index}: .asciz "{index}"' for index in range(len(cases))]
    lines.append('.bss; .balign 64; data: .zero 1024; .section .note.GNU-stack,"",@progbits')
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("linking", ["-pie", "-no-pie", "-static"])
def test_every_width_and_precision_is_exact(counted, compiled, x86, tmp_path, linking):
    cases = [case for case in CASES if case.needs in x86]
    source = tmp_path / "loops.s"
    source.write_text(assembly(cases, x86))
    done = counted(compiled(source, linking))
    for index, case in enumerate(cases):
        region = done.regions[str(index)]
        flops = ROUNDS * case.flops
        expected = dict.fromkeys(["f16", "bf16", "f32", "f64", "f80"], 0) | {
            case.precision: flops,
            "total": flops,
            "fused": ROUNDS * case.fused,
            "masked": ROUNDS * case.masked,
            "active": flops - ROUNDS * case.masked,
        }
        assert region["flops"] == expected, case.code
        assert not flops or region["widths"][case.precision][case.width] == flops, case.code
        assert region["bytes"] == {
            "loaded": ROUNDS * case.loaded,
            "stored": ROUNDS * case.stored,
        }, case.code
        assert region["instructions"] == ROUNDS * (case.code.count(";") + 3) + 2, case.code
    assert done.report["flops"]["total"] == ROUNDS * sum(case.flops for case in cases)
