"""Arrays in GPU memory. CuPy and PyTorch take them with no copy: ``cupy.asarray(array)``."""

import math
import weakref
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native

__all__ = ["DeviceArray", "to_device"]

DEFAULT_STREAM = 1  # CUDA's legacy default stream, as the array interface numbers it


class DeviceArray:
    """A contiguous array on the GPU, which starts as zeros."""

    def __init__(
        self, shape: tuple[int, ...], dtype: DTypeLike, stream: int = DEFAULT_STREAM
    ) -> None:
        self.shape, self.dtype, self.stream = tuple(shape), np.dtype(dtype), stream
        self.nbytes = math.prod(shape) * self.dtype.itemsize
        self._address: int = _native.device_alloc({"stream": stream, "bytes": self.nbytes})
        weakref.finalize(self, _native.device_free, {"block": self._address}).atexit = False

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        data = (self._address if self.nbytes else 0, False)
        return {
            "version": 3,
            "shape": self.shape,
            "typestr": self.dtype.str,
            "data": data,
            "stream": self.stream,
        }

    def get(self) -> NDArray[Any]:
        """A copy in host memory, once the work on the array's stream is done."""
        host = np.empty(self.shape, self.dtype)
        _native.device_download(self._transfer(host))
        return host

    def _transfer(self, host: NDArray[Any]) -> dict[str, int]:
        return {
            "stream": self.stream,
            "block": self._address,
            "host": host.ctypes.data,
            "bytes": self.nbytes,
        }

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype})"


def to_device(array: ArrayLike, stream: int = DEFAULT_STREAM) -> DeviceArray:
    """A copy of a host array on the GPU."""
    host = np.asarray(array, order="C")
    copy = DeviceArray(host.shape, host.dtype, stream)
    _native.device_upload(copy._transfer(host))
    return copy
