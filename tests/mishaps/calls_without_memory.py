"""Run with the preloaded mishap library: fails each allocation of each call in turn."""

import ctypes
import itertools
import pickle
from functools import partial

import numpy as np
import wavekern as wk
from wavekern import radio, seismic

count, mishap = (ctypes.c_long.in_dll(ctypes.CDLL(None), n) for n in ("own_count", "own_mishap"))
rng = np.random.default_rng(1)
wk.set_threads(1)  # so that the allocations keep their order

line = seismic.read("line.sgy")
gathers = (line.data.reshape(6, 12, -1), line.offsets.reshape(6, 12), line.dt)
shifts = np.zeros((3, len(line.data)), seismic.SHIFT)
shifts["end"] = 100
table = (np.ones((2, 7, 7), np.complex64), rng.integers(0, [50, 50, 2], (3000, 3), np.int32))
cells = np.ones((64, 64), np.complex64)
sky = {"uvw": rng.normal(0, 300, (99, 3)), "freq": np.array([1e9]), "epsilon": 1e-5}
sky |= {"pixsize_x": 1e-4, "pixsize_y": 1e-4, "do_wgridding": True}

CALLS = {
    "chain": partial(wk.chain(lambda x: wk.sum(x * x)), line.data),
    "read": partial(seismic.read, "line.sgy"),
    "write": partial(seismic.write, "copy.sgy", line.data, line.dt, like=line),
    "trace_sums": partial(seismic.trace_sums, line.data, np.ones_like(line.data), shifts),
    "semblance": partial(seismic.semblance, *gathers, [1500, 2000]),
    "pick": partial(seismic.pick, *gathers),
    "nmo": partial(seismic.nmo, *gathers, 2000),
    "stack": partial(seismic.stack, *gathers, 2000),
    "crs": partial(seismic.crs, *gathers, 2000, range(6), surface_velocity=2000, aperture=2),
    "grid": lambda: radio.grid(*table, np.ones(3000, np.complex64), cells.copy()),
    "degrid": partial(radio.degrid, *table, cells),
    "vis2dirty": partial(
        radio.vis2dirty, **sky, vis=np.ones((99, 1), complex), npix_x=32, npix_y=32
    ),
    "dirty2vis": partial(radio.dirty2vis, **sky, dirty=np.ones((32, 32))),
    "image": partial(radio.image, "obs.uvfits", size=64, cell="2arcsec", robust=0, iterations=9),
}

for name, call in CALLS.items():
    mishap.value = 0
    whole, refusals = pickle.dumps(call()), 0
    for place in itertools.count(1):
        count.value, mishap.value = 0, place
        try:
            assert pickle.dumps(call()) == whole, f"{name} went wrong at allocation {place}"
        except MemoryError:
            refusals += 1
        if count.value < place:
            break
    print(name, refusals)
