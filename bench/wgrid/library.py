"""The w-gridder's one-shot calls through ctypes, so that the benchmark needs only a C build."""

import ctypes
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from observations import Observation

SIZE, POINTER, REAL = ctypes.c_size_t, ctypes.c_void_p, ctypes.c_double


class Coverage(ctypes.Structure):
    _fields_ = (("shape", SIZE * 2), ("uvw", POINTER), ("frequency", POINTER), ("mask", POINTER))


class Field(ctypes.Structure):
    _fields_ = (
        ("shape", SIZE * 2),
        ("cell", REAL * 2),
        ("center", REAL * 2),
        ("x_fastest", ctypes.c_bool),
    )


class Options(ctypes.Structure):
    _fields_ = (
        ("device", ctypes.c_int),
        ("threads", ctypes.c_int),
        ("stream_and_progress", POINTER * 3),
        ("epsilon", REAL),
        ("use_w", ctypes.c_bool),
        ("divide_and_flips", ctypes.c_bool * 4),
        ("polarisations", SIZE),
        ("memory_limit", SIZE),
        ("steady_weights", ctypes.c_bool),
    )


@cache
def library() -> ctypes.CDLL:
    build = Path(os.environ.get("WAVEKERN_BUILD", Path(__file__).parents[2] / "build"))
    loaded = ctypes.CDLL(str(build / "lib" / "libwavekern_radio.so"))
    loaded.wk_last_error.restype = ctypes.c_char_p
    return loaded


def transform(
    seen: Observation, given: NDArray[Any], epsilon: float, use_w: bool, threads: int
) -> NDArray[Any]:
    """Grids complex visibilities, or degrids a real image."""
    shape, side = (len(seen.uvw), len(seen.frequency)), seen.pixels
    if np.iscomplexobj(given):
        name, result = "wk_vis_to_dirty", np.empty((side, side), given.real.dtype)
    else:
        name, result = "wk_dirty_to_vis", np.empty(shape, np.result_type(given, np.complex64))
    status = getattr(library(), f"{name}_f{8 * given.real.itemsize}")(
        ctypes.byref(Coverage(shape, seen.uvw.ctypes.data, seen.frequency.ctypes.data)),
        ctypes.byref(Field((side, side), (seen.cell, seen.cell))),
        ctypes.byref(Options(threads=threads, epsilon=epsilon, use_w=use_w, polarisations=1)),
        POINTER(given.ctypes.data),
        None,
        POINTER(result.ctypes.data),
    )
    if status:
        raise RuntimeError(library().wk_last_error().decode())
    return result
