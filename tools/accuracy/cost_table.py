#!/usr/bin/env python3
"""Writes docs/vmath-cost.md from the benchmark's output, the worst known errors and the FLOPs.

Usage: build/bench/bin/vmath "1024 aligned" | tools/accuracy/cost_table.py
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = ["SVML", "MKL", "IPP", "SLEEF", "libmvec"]
HEAD = """# What each math function costs

`tools/accuracy/cost_table.py` makes this page. Cycles are per element, on 1024 aligned elements and
one thread of {machine}; [performance/vmath.md](performance/vmath.md) has the method.
Each peer is in the same accuracy class, and a dash means that it has no such function.
FLOPs are per element, as `wavemeter flops` counts them. Errors are the worst that
[the checker](vmath.md#checking-the-accuracy) has found, at the inputs that
`tests/vmath/worst_cases.def` lists: among all inputs for the one-argument f32 functions, and
among at least 1.5 million for the rest.
The parts of sincos and cis are tested against the same limits, but have no such record.
"""


def declared_flops() -> dict[str, str]:
    rows = (ROOT / "src/vmath/functions.def").read_text()
    pattern = r"WK_FUNCTION\((\w+), f, \w+, (?:PER_PRECISION\((\d+), (\d+)\)|(\d+))"
    return {
        f"{name}_{precision}": count or both
        for name, f32, f64, both in re.findall(pattern, rows)
        for precision, count in (("f32", f32), ("f64", f64))
    }


def worst_errors() -> dict[str, str]:
    rows = (ROOT / "tests/vmath/worst_cases.def").read_text()
    return dict(re.findall(r'\{"(\w+)", ([\d.]+),', rows))


def machine(report: str) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else 'this CPU'} ({report.splitlines()[0]})"


def table(cycles: dict[str, list[str]], names: list[str]) -> str:
    flops, errors = declared_flops(), worst_errors()
    heading = ["Function", "Worst error, ULP", "FLOPs", "Cycles", *PEERS]
    rows = [heading, ["---", *["--:"] * (len(heading) - 1)]]
    rows += [[f"`wk_{n}`", errors.get(n, ""), flops[n], *cycles[n]] for n in names]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    report = sys.stdin.read()
    lines = [line.replace("missing", "-").split() for line in report.splitlines()]
    flops = declared_flops()
    cycles = {line[0]: line[1 : len(PEERS) + 2] for line in lines if line and line[0] in flops}
    if cycles.keys() != flops.keys():
        sys.exit(__doc__)
    page = HEAD.format(machine=machine(report))
    for title, fast in (("Within 1 ULP", False), ("Within 4 ULP", True)):
        page += f"\n## {title}\n\n" + table(cycles, [n for n in flops if ("_fast" in n) == fast])
    (ROOT / "docs/vmath-cost.md").write_text(page)


if __name__ == "__main__":
    main()
