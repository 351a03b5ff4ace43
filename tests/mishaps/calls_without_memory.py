"""Run with the preloaded mishap library: fails each allocation of each call in turn."""

import ctypes
import itertools
import pickle

import wavekern as wk
from library_calls import library_calls

count, mishap = (ctypes.c_long.in_dll(ctypes.CDLL(None), n) for n in ("own_count", "own_mishap"))
wk.set_threads(1)  # so that the allocations keep their order

for name, call in library_calls().items():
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
