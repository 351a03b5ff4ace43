"""Usage: run.py [WORD]. The package beside NumPy, numexpr and its own C calls."""

import importlib
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(os.environ.get("WAVEKERN_BUILD", "build"), "python")))
import wavekern as wk
from wavekern import _native, _radio, radio, seismic

MATH = """exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan arctan2 tanh
    power hypot sqrt"""
rng = np.random.default_rng(1)


def race(*calls: Callable[[], object], rounds: int = 9, repeats: int = 1) -> list[float]:
    """Each call's best time, from turns that alternate."""
    best = [np.inf] * len(calls)
    for _ in range(rounds):
        for i, call in enumerate(calls):
            start = time.perf_counter()
            for _ in range(repeats):
                call()
            best[i] = min(best[i], (time.perf_counter() - start) / repeats)
    return best


def ufuncs() -> None:
    wk.set_threads(1)
    for length, step, repeats in ((16, 1, 500), (1 << 16, 1, 5), (1 << 16, 2, 5)):
        for dtype in (np.float32, np.float64):
            gains = {}
            for name in MATH.split():
                inputs = rng.uniform(0.01, 0.99, (getattr(np, name).nin, length * step)).astype(
                    dtype
                )
                calls = [partial(getattr(module, name), *inputs[:, ::step]) for module in (wk, np)]
                ours, theirs = race(*calls, repeats=repeats)
                gains[name] = theirs / ours
            mean, worst = (
                np.exp(np.log(list(gains.values())).mean()),
                min(gains, key=gains.__getitem__),
            )
            print(
                f"ufuncs, {length} {dtype.__name__}, stride {step}: {mean:.2f}x NumPy; "
                f"least {worst} {gains[worst]:.2f}x"
            )


def chains() -> None:
    try:
        numexpr = importlib.import_module("numexpr")
    except ImportError:
        print("chains: numexpr is missing")
        return
    formulas: dict[str, Callable[..., Any]] = {
        "a * b + 2.5 * c": lambda a, b, c: a * b + 2.5 * c,
        "exp(-a * a) * sin(b) + c": lambda a, b, c: np.exp(-a * a) * np.sin(b) + c,
        "sqrt(a * a + b * b) / (c + 1)": lambda a, b, c: np.sqrt(a * a + b * b) / (c + 1),
    }
    a, b, c, out = rng.random((4, 1 << 24))
    for threads in (1, 2):
        wk.set_threads(threads)
        numexpr.set_num_threads(threads)
        for text, formula in formulas.items():
            peer = partial(numexpr.evaluate, text, {"a": a, "b": b, "c": c}, out=out)
            ours, theirs = race(partial(wk.chain(formula), a, b, c, out=out), peer, rounds=3)
            print(f"chain {text}, 16M float64, {threads} threads: {theirs / ours:.2f}x numexpr")


def over_c(title: str, call: Callable[[], object], module: Any, *names: str) -> None:
    """A whole call over the part of it that is spent in the library."""
    inside = [0.0]

    def timed(function: Callable[[Any], Any], arguments: Any) -> Any:
        start = time.perf_counter()
        result = function(arguments)
        inside[0] += time.perf_counter() - start
        return result

    call()  # the first call imports parts of NumPy
    for name in names:
        setattr(module, name, partial(timed, getattr(module, name)))
    start = time.perf_counter()
    for _ in range(5):
        call()
    print(f"{title}: {(time.perf_counter() - start) / inside[0]:.3f}x the C call")


def overheads() -> None:
    wk.set_threads(1)
    data, offsets = rng.random((16, 60, 1500), np.float32), rng.uniform(100, 3100, (16, 60))
    scan = partial(seismic.semblance, data, offsets, 0.004, np.linspace(1500, 4500, 100))
    over_c("semblance, 16 x 60 x 1500 x 100", scan, _native, "semblance")
    image = partial(
        radio.vis2dirty,
        uvw=rng.normal(0, 500, (12000, 3)),
        freq=np.linspace(1e9, 1.5e9, 8),
        vis=np.ones((12000, 8), np.complex64),
        npix_x=512,
        npix_y=512,
        pixsize_x=1e-5,
        pixsize_y=1e-5,
        epsilon=1e-4,
        do_wgridding=True,
    )
    over_c(
        "vis2dirty, 96,000 visibilities to 512 x 512",
        image,
        _radio,
        "plan",
        "plan_run",
        "plan_destroy",
    )


for case in (ufuncs, chains, overheads):
    if all(word in case.__name__ for word in sys.argv[1:]):
        case()
