#!/usr/bin/env python3
"""Times `wavekern image` beside WSClean, from a Measurement Set in the page cache to FITS files.

Usage: compare.py [--rounds N] [--threads N...] [CASE...]
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "harness"))
from timing import peak_megabytes, race, run

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # WSClean refuses to start otherwise


@dataclass
class Case:
    observation: str  # options of `wavekern simulate`
    pixels: int
    arcseconds: float
    iterations: int = 0
    robust: float | None = None
    rounds: int = 2


CASES = {
    "medium": Case("--times 78 --channels 64", 2048, 2),
    "medium-clean": Case("--times 78 --channels 64", 2048, 2, 10000, rounds=1),
    "small": Case("--times 6 --channels 8", 512, 2, rounds=5),
    "small-clean": Case("--times 6 --channels 8", 512, 2, 10000),
    "briggs": Case("--times 20 --channels 200 --declination -10deg", 1500, 1.5, robust=0),
}
# The others take WSClean a minute or two each.
DEFAULT_CASES = ["medium", "small", "small-clean"]


def simulate(case: Case) -> None:
    """A hundred sources, of 1 / k Jy, over most of the image."""
    rng, reach = random.Random(1), 0.44 * case.pixels * case.arcseconds
    sources = [
        f"--source={rng.uniform(-reach, reach)}arcsec,{rng.uniform(-reach, reach)}arcsec,{1 / k}"
        for k in range(1, 101)
    ]
    run(f"wavekern simulate -o obs.ms {case.observation} {' '.join(sources)}")


def contenders(case: Case, threads: int) -> dict[str, str]:
    ours = f"wavekern image obs.ms -o ours --size {case.pixels} --cell {case.arcseconds}arcsec"
    ours += f" --threads {threads} --niter {case.iterations}"
    ours += f" --robust {case.robust}" * (case.robust is not None)
    commands = {"wavekern": ours}
    if not shutil.which("wsclean"):
        print("  WSClean is missing")
        return commands
    peer = f"wsclean -name peer -size {case.pixels} {case.pixels} -scale {case.arcseconds}asec"
    peer += f" -j {threads} -use-wgridder -weight "
    peer += "natural" if case.robust is None else f"briggs {case.robust}"
    if case.iterations:
        peer += f" -niter {case.iterations} -mgain 0.8 -no-update-model-required"
    else:
        commands["WSClean, with its PSF"] = f"{peer} -make-psf obs.ms"
    return commands | {"WSClean": f"{peer} obs.ms"}


def report(commands: dict[str, str], rounds: int) -> None:
    megabytes: dict[str, float] = {}

    def take_turn(name: str) -> None:
        megabytes[name] = peak_megabytes(commands[name])

    best = race(*(partial(take_turn, name) for name in commands), rounds=rounds)
    for name, seconds in zip(commands, best, strict=True):
        figures = f"{seconds:8.3f} s{megabytes[name]:7.0f} MB{seconds / best[0]:7.2f}x"
        print(f"  {name:22}{figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--rounds", type=int, help="turns for each command; the best counts")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    arguments = parser.parse_args()
    for name in arguments.cases or DEFAULT_CASES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            simulate(CASES[name])
            for threads in arguments.threads:
                print(f"{name}, {threads} thread{'s' * (threads > 1)}", flush=True)
                report(contenders(CASES[name], threads), arguments.rounds or CASES[name].rounds)


if __name__ == "__main__":
    main()
