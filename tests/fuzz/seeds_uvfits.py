"""Writes a few small UVFITS files into the folder that is named."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "apps/radio"))
from radio_reference import Observation, flag_table, table

folder = Path(sys.argv[1])
sources = {"ID. NO.": [1, 2], "SOURCE": ["a", "b"], "RAEPO": [1, 2], "DECEPO": [3, 4]}
Observation(rows=3).write(folder / "plain")
Observation(rows=3).write(
    folder / "flags", tables=[flag_table([{"ANTS": (1, 0)}, {"IFS": (1, 2)}])]
)
Observation(rows=3, offsets=(0, 1e8)).write(folder / "windows", bitpix=32, scale=1e-6)
Observation(rows=2, parameters={"SOURCE": [1, 2], "FREQSEL": 1}).write(
    folder / "sources", bitpix=-64, tables=[table("AIPS SU", sources | {"FREQOFF": [0, 5]})]
)
