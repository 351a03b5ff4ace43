#!/usr/bin/env python3
"""Races the w-gridder against ducc0 and FINUFFT, with planning counted on every side.

For each contender it prints the best time, the error against the direct sum on a sample, and how
far the call raised the process's resident memory, its result included.
"""

import argparse
import importlib
import importlib.util
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from observations import LIGHT_SPEED, Observation, compact_array, long_baselines

sys.path.insert(0, str(Path(__file__).parents[1] / "harness"))
import timing  # noqa: F401

# isort: split
from wavekern import radio

Array = NDArray[Any]
Transform = Callable[[Observation, Array, float, bool, int], Array]
EPSILON = {32: 1e-4, 64: 1e-10}
FINEST = {32: 1e-5, 64: 1e-12}


@dataclass(frozen=True)
class Case:
    observe: Callable[[], Observation]
    bits: int = 32
    use_w: bool = True
    rounds: int = 1


MEDIUM = partial(compact_array, 78, 64, 2048)
CASES = {
    "small-f32": Case(partial(compact_array, 6, 8, 512), rounds=10),
    "vlbi-f32": Case(partial(long_baselines, 1024), rounds=10),
    "vlbi-f32-flat": Case(partial(long_baselines, 1024), use_w=False, rounds=10),
    "medium-f32-flat": Case(MEDIUM, use_w=False, rounds=3),
    "medium-f64-flat": Case(MEDIUM, 64, use_w=False, rounds=2),
    "medium-f32": Case(MEDIUM, rounds=3),
    "medium-f64": Case(MEDIUM, 64),
    "wide-f32": Case(partial(compact_array, 78, 64, 4096)),
}
OTHER_CASES = {
    "one-channel-f32": Case(partial(compact_array, 1000, 1, 1500)),
    "one-channel-f32-flat": Case(partial(compact_array, 1000, 1, 1500), use_w=False, rounds=3),
    "many-channels-f32": Case(partial(compact_array, 4, 1000, 1000, -80)),
    "northern-f32": Case(partial(compact_array, 40, 24, 3000, 20)),
    "small-f64": Case(partial(compact_array, 6, 8, 700, -10), 64, rounds=5),
}


def call(
    module: Any, seen: Observation, given: Array, epsilon: float, use_w: bool, threads: int
) -> Array:
    """Grids complex visibilities or degrids a real image, with Wavekern or ducc0."""
    common = dict(uvw=seen.uvw, freq=seen.frequency, pixsize_x=seen.cell, pixsize_y=seen.cell)
    common |= dict(epsilon=epsilon, do_wgridding=use_w, divide_by_n=False, nthreads=threads)
    if np.iscomplexobj(given):
        image = module.vis2dirty(vis=given, npix_x=seen.pixels, npix_y=seen.pixels, **common)
        return np.asarray(image)
    return np.asarray(module.dirty2vis(dirty=given, **common))


def ducc(*arguments: Any) -> Array:
    return call(importlib.import_module("ducc0").wgridder, *arguments)


class Finufft:
    """Its points and complex image are made once, outside the timing."""

    def __init__(self, seen: Observation, given: Array) -> None:
        turns = seen.uvw.T[:2, :, None] * (seen.frequency * seen.cell / LIGHT_SPEED)
        self.points = (2 * np.pi * turns).reshape(2, -1).astype(given.real.dtype)
        self.complex = given.astype(np.result_type(given, np.complex64), copy=False)

    def __call__(
        self, seen: Observation, given: Array, epsilon: float, _: bool, threads: int
    ) -> Array:
        finufft = importlib.import_module("finufft")
        common = dict(eps=epsilon, nthreads=threads)
        if np.iscomplexobj(given):
            image = finufft.nufft2d1(*self.points, given.ravel(), (seen.pixels,) * 2, **common)
            return np.asarray(image.real)
        return np.reshape(
            finufft.nufft2d2(*self.points, self.complex, **common), (len(seen.uvw), -1)
        )


def find_peers(case: Case, seen: Observation, given: Array) -> dict[str, Transform | None]:
    found: dict[str, Transform | None] = {}
    found["ducc0"] = ducc if importlib.util.find_spec("ducc0") else None
    if not case.use_w and case.bits == 64:
        found["finufft"] = Finufft(seen, given) if importlib.util.find_spec("finufft") else None
    return found


def channel_phasors(case: Case, seen: Observation, rows: Any, pixels: Array) -> Any:
    """Yields exp(i phase)[row, pixel] for each channel, where channels are evenly spaced."""
    lm = (np.array(np.divmod(pixels, seen.pixels)) - seen.pixels // 2) * seen.cell
    one_minus_n = -np.expm1(np.log1p(-(lm**2).sum(0)) / 2) * case.use_w
    per_hertz = seen.uvw[rows] @ np.vstack([lm, one_minus_n]) * (2j * np.pi / LIGHT_SPEED)
    spacing = np.ptp(seen.frequency) / max(len(seen.frequency) - 1, 1)
    phasors, step = np.exp(per_hertz * seen.frequency[0]), np.exp(per_hertz * spacing)
    for _ in seen.frequency:
        yield phasors
        phasors *= step


def make_job(case: Case, seen: Observation, to_image: bool) -> tuple[Array, Any, Array]:
    """The input, where the result is sampled, and the direct sum there. To keep that sum short,
    the input is far fainter than rounding outside a sample of its rows or pixels."""
    rng = np.random.default_rng(2)
    real = np.dtype(f"float{case.bits}")
    rows, pixels = rng.choice(len(seen.uvw), 256, False), rng.choice(seen.pixels**2, 512, False)
    faint = real.type(np.finfo(real).eps * 1e-6)
    phasors = channel_phasors(case, seen, rows, pixels)
    if to_image:
        parts = rng.standard_normal((len(seen.uvw), 2 * len(seen.frequency)), real)
        vis = parts.view(np.result_type(real, np.complex64))
        vis *= faint
        vis[rows] /= faint
        direct = sum(column @ each for column, each in zip(vis[rows].T, phasors, strict=True))
        return vis, np.divmod(pixels, seen.pixels), np.real(direct)
    image = rng.standard_normal((seen.pixels, seen.pixels), real) * faint
    image.flat[pixels] /= faint
    return image, rows, np.stack([each.conj() @ image.flat[pixels] for each in phasors], axis=1)


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 976.6


@dataclass
class Score:
    epsilon: float
    seconds: float = np.inf
    error: float = 0
    memory: float = 0


@dataclass
class Race:
    case: Case
    seen: Observation
    given: Array
    sample: Any
    direct: Array
    threads: int

    def take_turn(self, transform: Transform, score: Score) -> Score:
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        before, start = megabytes("VmRSS"), time.perf_counter()
        result = transform(self.seen, self.given, score.epsilon, self.case.use_w, self.threads)
        seconds, memory = time.perf_counter() - start, megabytes("VmHWM") - before
        error = float(
            np.linalg.norm(result[self.sample] - self.direct) / np.linalg.norm(self.direct)
        )
        return Score(score.epsilon, min(score.seconds, seconds), error, max(score.memory, memory))

    def run(self, peers: dict[str, Transform], rounds: int) -> dict[str, Score]:
        """Wavekern is asked for more accuracy until its error is no larger than any peer's."""
        ours = Score(EPSILON[self.case.bits])
        theirs = dict.fromkeys(peers, ours)
        for _ in range(rounds):
            theirs = {who: self.take_turn(peers[who], score) for who, score in theirs.items()}
            ours = self.take_turn(partial(call, radio), ours)
            least = min((score.error for score in theirs.values()), default=np.inf)
            while ours.error > least and ours.epsilon > FINEST[self.case.bits]:
                finer = ours.epsilon * min(least / ours.error, 0.7)
                ours = self.take_turn(
                    partial(call, radio), Score(max(finer, FINEST[self.case.bits]))
                )
        return {"wavekern": ours, **theirs}


def report(name: str, case: Case, direction: str, threads: int, rounds: int) -> None:
    seen = case.observe()
    race = Race(case, seen, *make_job(case, seen, direction == "grid"), threads)
    peers = find_peers(case, seen, race.given)
    scores = race.run({who: peer for who, peer in peers.items() if peer}, rounds)
    title = f"{name} {direction}"
    for who in ["wavekern", *peers]:
        figures = "missing"
        if score := scores.get(who):
            figures = (
                f"{score.seconds:8.4f} s {score.seconds / scores['wavekern'].seconds:6.2f}x  "
                f"asked {score.epsilon:.0e}, error {score.error:.1e} {score.memory:6.0f} MB"
            )
        print(f"{title:28}{who:10}{figures}", flush=True)
        title = ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    cases = CASES | OTHER_CASES
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(cases))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="turns for each contender; the best counts")
    parser.add_argument("--only", choices=("grid", "degrid"))
    arguments = parser.parse_args()
    for name in arguments.cases or CASES:
        if name not in cases:
            parser.error(f"there is no case {name}")
        for direction in [arguments.only] if arguments.only else ["grid", "degrid"]:
            rounds = arguments.rounds or cases[name].rounds
            report(name, cases[name], direction, arguments.threads, rounds)


if __name__ == "__main__":
    main()
