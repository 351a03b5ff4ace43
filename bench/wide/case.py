"""One job, as each interface does it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

rng = np.random.default_rng(1)
SUBNORMAL = np.float32(1e-40)


@dataclass
class Case:
    name: str  # a feature's first is its usual one
    units: float  # of work
    python: Callable[[], Any] | None = None
    command: str | None = None  # of wavekern, with outputs named out*
    peer: Callable[[], Any] | None = None
    c: Callable[[], float] | None = None  # gives seconds; None: the library call inside `python`
    bytes_moved: int = 0  # by any way of doing it
    has_threads: bool = True


Cases = Iterator[Case]


def noise(*shape: int) -> Any:
    return rng.standard_normal(shape, np.float32)


def complex_noise(*shape: int) -> Any:
    return noise(*shape, 2).view(np.complex64)[..., 0]
