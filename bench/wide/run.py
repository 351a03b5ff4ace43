"""Usage: run.py [WORD...]. Times every feature through C, Python and the commands, on shapes and
values that nothing was tuned to, and ranks the gaps. Words choose features. It runs for AVX-512 and
AVX2 where the CPU has both, unless WAVEKERN_ISA names a path.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "harness"))
from timing import peak_megabytes, race, run

# isort: split
import radio_cases
import seismic_cases
import vector_cases
import wavekern as wk
from case import Case, Cases
from measure import Times, file_seconds, measure, moving_seconds

Gaps = Iterator[tuple[float, str]]
COLUMNS = ("C", "Python", "command", "peer")
NOTICEABLE, WORTH_THREADS = 1e-4, 2e-2  # seconds


def gaps_of(case: Case, one: Times, every: Times, at_usual_rate: float) -> Gaps:
    """Each is a time over the time that it could be."""
    kernel = next(one[interface] for interface in COLUMNS if interface in one)
    if case.name != "tiny":  # which measures the cost of a call
        ceiling = max(at_usual_rate, moving_seconds(case.bytes_moved))
        yield kernel / ceiling, "over its ceiling"
    if "peer" in one:
        yield one["Python"] / one["peer"], "over its peer"
    if "C" in one and one["Python"] > NOTICEABLE:
        yield one["Python"] / one["C"], "Python over C"
    if "C" in one and case.command:
        yield one["command"] / (one["C"] + file_seconds(case.command)), "command over C and files"
    for interface in ("C", "command"):
        if one.get(interface, 0) > WORTH_THREADS and case.has_threads:
            yield (
                every[interface] * wk.get_threads() / one[interface],
                f"{interface} on all threads",
            )


def time_feature(feature: Callable[[], Cases]) -> Gaps:
    rate = 0.0
    for case in feature():
        title = f"{feature.__name__}, {case.name}"
        one, every = measure(case)
        rate = rate or next(one[name] for name in COLUMNS if name in one) / case.units
        gap, reason = max(gaps_of(case, one, every, rate * case.units), default=(1, ""))
        cells = [
            f"{1e3 * one[name]:10.4g} {one[name] / every[name]:3.1f}x" if name in one else " " * 15
            for name in COLUMNS
        ]
        memory = f"{peak_megabytes(f'wavekern {case.command}'):6.0f}" if case.command else " " * 6
        print(f"{title:28}{''.join(cells)}{memory}{gap:6.1f} {reason}", flush=True)
        yield gap, f"{title}: {reason}"


def time_starts() -> None:
    run("wavekern simulate --cdps 1 --fold 6 --samples 200 -o a.su")
    for command in ("true", "wavekern info a.su", "wavemeter --version", "wavemeter flops -- true"):
        print(f"{command:28}{1e3 * race(partial(run, command))[0]:10.4g}")


def main() -> None:
    features = [*seismic_cases.FEATURES, *radio_cases.FEATURES, *vector_cases.FEATURES]
    words = sys.argv[1:] or [""]
    print(f"\nMilliseconds on one thread, and times faster on all {wk.get_threads()}")
    print(f"{'on ' + wk.get_isa():28}{''.join(f'{name:>10}     ' for name in COLUMNS)}    MB   gap")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        chosen = [f for f in features if any(word in f.__name__ for word in words)]
        gaps = [gap for feature in chosen for gap in time_feature(feature)]
        time_starts()
    print("The widest gaps:")
    for gap, reason in sorted(gaps, reverse=True)[:12]:
        print(f"{gap:6.1f}  {reason}", flush=True)


if wk.get_isa() == "avx512" and not os.environ.get("WAVEKERN_ISA"):
    for isa in ("avx512", "avx2"):
        subprocess.run(
            [sys.executable, *sys.argv], env=os.environ | {"WAVEKERN_ISA": isa}, check=True
        )
else:
    main()
