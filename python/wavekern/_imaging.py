"""Images from UVFITS files and Measurement Sets."""

import os
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _radio
from ._arrays import Call, Device, address, choose, host_array, plain_array


@dataclass
class Images:
    """Images are [stokes, band, y, x], as in FITS: east is left, and the phase centre is pixel
    (width // 2, height // 2). The model is in Jy/pixel, the others in Jy/beam.
    Angles are in radians."""

    dirty: NDArray[np.float32]
    psf: NDArray[np.float32]
    model: NDArray[np.float32] | None  # these three are None without CLEAN
    residual: NDArray[np.float32] | None
    restored: NDArray[np.float32] | None
    beams: NDArray[np.float64]  # [stokes, band, (major, minor, angle)]
    frequencies: NDArray[np.float64]
    cell: float
    ra: float
    dec: float
    used: int  # visibilities
    flagged: int
    not_finite: int


def image(
    path: str | os.PathLike[str],
    *,
    size: int | tuple[int, int] | None = None,
    cell: float | str | None = None,
    weight: Literal["natural", "uniform", "briggs"] = "natural",
    robust: float | None = None,
    taper: float | str | None = None,
    min_uv: float | str | None = None,
    max_uv: float | str | None = None,
    accuracy: float | None = None,
    stokes: str = "I",
    bands: int = 1,
    cube: bool = False,
    field: int | str | None = None,
    windows: int | str | None = None,
    channels: int | str | None = None,
    column: str | None = None,
    ignore_flags: bool = False,
    clean: bool = False,
    iterations: int | None = None,
    gain: float | None = None,
    major_gain: float | None = None,
    threshold: float | str | None = None,
    auto_threshold: float | None = None,
    mask: ArrayLike | None = None,
    memory_limit: int | None = None,
    threads: int = 0,
    device: Device = "cpu",
) -> Images:
    """Images a file as `wavekern image` does, with the same defaults.

    `size` is pixels a side, or (width, height). Quantities are numbers in radians, wavelengths and
    janskys, or text with a unit, such as "0.2mas". Giving `robust` chooses Briggs weights.
    `clean`, or any limit or mask of CLEAN, turns it on. Components go where `mask[y, x]` is set.
    `cube` gives each channel a plane. `memory_limit` is in bytes.
    """
    width, height = size if isinstance(size, tuple | list) else (size, size)
    allowed = (
        None
        if mask is None
        else host_array("mask", plain_array("mask", mask) != 0, np.uint8, [None, None])
    )
    mask_height, mask_width = (0, 0) if allowed is None else allowed.shape
    limited = any(limit is not None for limit in (threshold, auto_threshold, mask))
    weighting = choose("weight", weight, ("natural", "uniform", "briggs"))
    if robust is not None and weight == "uniform":
        raise ValueError("robust is for Briggs weights, but weight is 'uniform'")
    if cube and bands != 1:
        raise ValueError("give cube or bands, not both")
    shape, pixels, beams, spectrum, geometry, counts = Call(device, threads).run(
        _radio.image,
        path=os.fsencode(path),
        width=width,
        height=height,
        cell=cell,
        accuracy=accuracy,
        weighting=weighting if robust is None else 2,
        robust=robust,
        taper=taper,
        min_uv=min_uv,
        max_uv=max_uv,
        stokes=stokes,
        bands=bands,
        cube=cube,
        memory_limit=memory_limit,
        field=None if field is None else str(field),
        windows=None if windows is None else str(windows),
        channels=None if channels is None else str(channels),
        column=column,
        ignore_flags=ignore_flags,
        iterations=iterations,
        default_limits=iterations is None and (clean or limited),
        gain=gain,
        major_gain=major_gain,
        threshold=threshold,
        auto_threshold=auto_threshold,
        mask=address(allowed),
        mask_width=mask_width,
        mask_height=mask_height,
    )
    images = [
        None if data is None else np.frombuffer(data, np.float32).reshape(shape) for data in pixels
    ]
    fields: list[Any] = [
        *images,
        np.frombuffer(beams).reshape(*shape[:2], 3),
        np.frombuffer(spectrum)[::2],
        *geometry,
        *counts,
    ]
    return Images(*fields)
