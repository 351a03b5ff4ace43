#!/usr/bin/env python3
"""Times wavekern-mpi on several ranks beside wavekern on one core, mpirun's start included.

Usage: run.py [--ranks N] [--rounds N] [CASE...]

Every process has one thread. The inputs are in the page cache, and take up to 3 GB in $TMPDIR.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("WAVEKERN_BUILD", ROOT / "build")).resolve() / "bin"

INPUTS = {
    "line.sgy": "--cdps 4096 --fold 60 --samples 1500 --jitter 10 --truth picks.csv",
    "obs.uvfits": "--times 150 --channels 200",
}
CASES = {
    "start": "info --help",
    "velan": "velan line.sgy --vmin 1400 --dv 20 --nv 160 -o out.npy",
    "pick": "pick line.sgy -o out.csv",
    "stack": "stack line.sgy -o out.sgy",
    "stack-given-picks": "stack line.sgy --velocity picks.csv -o out.sgy",
    "crs": "crs line.sgy --cdp 1:800 --velocity picks.csv -o out.sgy",
    "image": "image obs.uvfits --size 1024 --cell 2arcsec --niter 1000 -o out",
}

# Root may run it, and the ranks stay on this machine.
OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}


def seconds(command: list[str], folder: Path) -> float:
    for output in folder.glob("out*"):
        output.unlink()
    environment = OPEN_MPI | os.environ | {"OMP_NUM_THREADS": "1"}
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def race(arguments: list[str], ranks: int, rounds: int, folder: Path) -> tuple[float, float]:
    """The best times alone and shared."""
    for name in INPUTS.keys() & set(arguments):
        if not (folder / name).exists():
            simulate = [str(BIN / "wavekern"), "simulate", "-o", name, *INPUTS[name].split()]
            subprocess.run(simulate, cwd=folder, check=True, capture_output=True)
    alone = [str(BIN / "wavekern"), *arguments]
    shared = ["mpirun", "-n", str(ranks), str(BIN / "wavekern-mpi"), *arguments]
    times = [(seconds(alone, folder), seconds(shared, folder)) for _ in range(rounds)]
    return min(pair[0] for pair in times), min(pair[1] for pair in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    if not (BIN / "wavekern-mpi").exists() or not shutil.which("mpirun"):
        print("MPI is not installed")
        return
    print(f"{'case':18} {'alone':>8} {f'{options.ranks} ranks':>8} {'ratio':>6}")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.cases or CASES:
            alone, shared = race(CASES[name].split(), options.ranks, options.rounds, Path(folder))
            print(f"{name:18} {alone:6.2f} s {shared:6.2f} s {alone / shared:6.2f}", flush=True)


if __name__ == "__main__":
    main()
