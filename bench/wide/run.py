"""Usage: run.py [WORD]. Times each feature on shapes and values that nothing was tuned to.

A case's gap is its time for each unit of work over that of its feature's usual case, which the
other benchmarks race against peers. WAVEKERN_ISA chooses the code path.
"""

import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

BUILD = Path(os.environ.get("WAVEKERN_BUILD", "build")).resolve()
sys.path.insert(0, str(BUILD / "python"))
import wavekern as wk  # noqa: E402
from wavekern import radio, seismic  # noqa: E402

Cases = Iterator[tuple[str, float, Callable[[], object]]]  # name, units of work, call
rng = np.random.default_rng(1)
LINES = {  # gathers, traces, samples, scale of the amplitudes
    "usual": (8, 60, 1500, 1),
    "tiny": (1, 6, 100, 1),
    "ten times": (80, 60, 1500, 1),
    "fold 3": (160, 3, 1500, 1),
    "fold 1000": (1, 1000, 1500, 1),
    "20,000 samples": (1, 60, 20000, 1),
    "subnormal": (8, 60, 1500, 1e-40),
}


def noise(*shape: int) -> Any:
    return rng.standard_normal(shape, np.float32)


def lines(function: Callable[..., object], *arguments: Any) -> Cases:
    for name, (gathers, traces, samples, scale) in LINES.items():
        data = noise(gathers, traces, samples) * np.float32(scale)
        offsets = rng.uniform(100, 3100, (gathers, traces))
        yield name, data.size, partial(function, data, offsets, 0.004, *arguments)


def semblance() -> Cases:
    return lines(seismic.semblance, np.linspace(1500, 4500, 48))


def stack() -> Cases:
    return lines(seismic.stack, 2500)


def trace_sums() -> Cases:
    for name, (gathers, traces, samples, scale) in LINES.items():
        shifts = np.zeros((16 * gathers, traces), seismic.SHIFT)
        shifts["shift"], shifts["fraction"], shifts["end"] = (
            rng.integers(0, 30, shifts.shape),
            0.3,
            samples - 31,
        )
        data = noise(traces, samples) * np.float32(scale)
        yield (
            name,
            shifts["end"].sum(),
            partial(seismic.trace_sums, data, np.ones_like(data), shifts),
        )


def table_gridding() -> Cases:
    for name, count, side in (
        ("usual", 5000, 65),
        ("tiny", 10, 65),
        ("ten times", 50000, 65),
        ("7 wide", 400000, 7),
    ):
        kernels, values = (
            noise(64, side, 2 * side).view(np.complex64),
            noise(2 * count).view(np.complex64),
        )
        positions = rng.integers(0, [1001 - side, 777 - side, 64], (count, 3), np.int32)
        yield (
            name,
            count * side**2,
            partial(radio.grid, kernels, positions, values, np.zeros((777, 1001), np.complex64)),
        )


def w_gridding() -> Cases:
    for name, rows, channels, nx, ny in (
        ("usual", 30000, 16, 1024, 1024),
        ("tiny", 100, 2, 32, 32),
        ("ten times", 300000, 16, 1024, 1024),
        ("one channel", 480000, 1, 1024, 1024),
        ("1001 x 777", 30000, 16, 1001, 777),
    ):
        arrays = {
            "uvw": rng.normal(0, 1000, (rows, 3)),
            "freq": np.linspace(1e9, 1.5e9, channels),
            "vis": noise(rows, 2 * channels).view(np.complex64),
        }
        image: dict[str, Any] = {"npix_x": nx, "npix_y": ny, "pixsize_x": 1e-5, "pixsize_y": 1e-5}
        yield (
            name,
            rows * channels,
            partial(
                radio.vis2dirty, **arrays, **image, epsilon=1e-4, do_wgridding=True, nthreads=0
            ),
        )


def elementwise(function: np.ufunc) -> Cases:
    x = abs(noise(655360))
    for name, array in {
        "usual": x[:65536],
        "tiny": x[:16],
        "ten times": x,
        "strided": x[::10],
        "subnormal": x[:65536] * np.float32(1e-40),
    }.items():
        yield name, array.size, partial(function, *[array] * function.nin, out=np.empty_like(array))


def best_seconds(call: Callable[[], object], threads: int) -> float:
    wk.set_threads(threads)
    return min(timeit.repeat(call, number=1, repeat=7))


def time_features(features: dict[str, Callable[[], Cases]]) -> None:
    gaps = []
    print(f"{'on ' + wk.get_isa():34}{'ms':>10}{'gap':>8}{'all threads':>13}")
    for feature, cases in features.items():
        usual = 0.0
        for name, units, call in cases():
            one, all_threads = best_seconds(call, 1), best_seconds(call, 0)
            usual = usual or one / units
            gap = one / units / usual
            print(
                f"{feature + ', ' + name:34}{1e3 * one:10.3f}{gap:8.2f}{one / all_threads:12.2f}x"
            )
            if name != "tiny":  # which measures the cost of a call
                gaps.append((gap, f"{feature}, {name}"))
    print("Widest gaps:", "; ".join(f"{name} {gap:.1f}x" for gap, name in sorted(gaps)[:-7:-1]))


def time_starts() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            "wavekern simulate --cdps 1 -o a.su",
            "wavekern info a.su",
            "wavekern velan a.su -o a.npy",
            "wavemeter --version",
        ):
            run = partial(
                subprocess.run,
                f"{BUILD}/bin/{command}".split(),
                cwd=folder,
                capture_output=True,
                check=True,
            )
            print(f"{command:34}{1e3 * best_seconds(run, 0):10.3f}")


FEATURES: dict[str, Callable[[], Cases]] = {
    **{f.__name__: f for f in (semblance, stack, trace_sums, table_gridding, w_gridding)},
    **{f.__name__: partial(elementwise, f) for f in (wk.exp, wk.log, wk.mul)},
}
time_features({name: f for name, f in FEATURES.items() if all(w in name for w in sys.argv[1:])})
time_starts()
