"""Writes small SEG-Y and SU files into the folder given."""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "apps/seismic"))
from seismic_files import segy, su

DATA = np.ones((4, 5))
LINE = {"cdp": [1, 2, 1, 2], "offset": [10, 10, 20, 20]}
END = b"((SEG: EndText))".ljust(3200)
SEEDS = [
    su(DATA, **LINE),
    su(DATA, ">", cdp=[1, 1, 2, 2], gx=[5, 9, 5, 9], counit=4, delrt=[0, 3, 8, 0]),
    segy(DATA, code=1, iline=[1, 1, 3, 3], xline=[1, 2, 1, 2], sctrh=-10, delrt=5),
    segy(DATA, "<", code=3, sample_type="i2", binary={3505: ("h", -1)}, texts=END, **LINE),
    segy(DATA, binary={3501: ("B", 2), 3507: ("H", 1), 3513: ("Q", 4)}, header_bytes=480, **LINE),
    segy(DATA, code=4, sample_type="u4", **LINE) + su(DATA[:, :3], ">", **LINE),
]
for number, raw in enumerate(SEEDS):
    Path(sys.argv[1], str(number)).write_bytes(raw)
