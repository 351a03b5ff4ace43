"""Usage: commands.py [tiny]. Whole commands, file to file, on the GPU and on all CPU cores."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(os.environ.get("WAVEKERN_BUILD", Path(__file__).parents[2] / "build")).resolve()
TINY = sys.argv[1:] == ["tiny"]  # a size that the test shim can bear
LINE = "--cdps 2 --fold 12 --samples 240" if TINY else "--cdps 1000 --samples 1536"
SKY = "--antennas 8 --times 2 --channels 1" if TINY else "--times 78 --channels 64"
PICTURE = f"--size {16 if TINY else 2048} --cell 2arcsec --no-preview"
COMMANDS = [
    "velan line.sgy --vmin 1400 --dv 25 --nv 128 -o spectra.npy",
    "pick line.sgy -o picks.csv",
    "stack line.sgy -o stack.sgy",
    "crs line.sgy --velocity picks.csv -o crs.sgy",
    f"image sky.uvfits {PICTURE} -o dirty",
    f"image sky.uvfits {PICTURE} --niter {2 if TINY else 10000} -o clean",
    "predict sky.uvfits --model clean-model.fits -o model.uvfits",
]


def seconds(command: str, folder: str) -> float:
    start = time.perf_counter()
    program = [str(BUILD / "bin/wavekern"), *command.split()]
    done = subprocess.run(program, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command}: {done.stderr}")
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds(f"simulate {LINE} -o line.sgy", folder)
        seconds(f"simulate {SKY} -o sky.uvfits", folder)
        for command in COMMANDS:
            turns = [
                [seconds(f"{command} --device {device}", folder) for device in ("cuda", "cpu")]
                for _ in range(1 if TINY else 3)
            ]
            cuda, cpu = map(min, zip(*turns, strict=True))
            print(
                f"cuda {cuda:7.3f} s  cpu {cpu:7.3f} s  {cpu / cuda:6.2f}x  {command}", flush=True
            )


if __name__ == "__main__":
    main()
