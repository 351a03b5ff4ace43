"""Usage: commands.py [tiny]. Whole commands, file to file, on the GPU and on all CPU cores."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "harness"))
from timing import race, run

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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(f"wavekern simulate {LINE} -o line.sgy")
        run(f"wavekern simulate {SKY} -o sky.uvfits")
        for command in COMMANDS:
            calls = [partial(run, f"wavekern {command} --device {d}") for d in ("cuda", "cpu")]
            cuda, cpu = race(*calls, rounds=1 if TINY else 3)
            print(
                f"cuda {cuda:7.3f} s  cpu {cpu:7.3f} s  {cpu / cuda:6.2f}x  {command}", flush=True
            )


if __name__ == "__main__":
    main()
