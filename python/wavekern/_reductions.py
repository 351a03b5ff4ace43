"""Sums and extremes, of a whole array or along an axis."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import plain_array
from ._catalog import FAMILIES, ufunc
from ._recording import Expression, apply

_copy = ufunc("copy")  # quicker than NumPy's on common strides
_add = ufunc("add")
_FOLDS = {"sum": _add, "mean": _add, "min": ufunc("minimum"), "max": ufunc("maximum")}
_CACHED_BYTES = 1 << 19


class Reduction(Protocol):
    def __call__(self, x: ArrayLike | Expression, /, axis: int | None = None) -> Any: ...


class Product(Protocol):
    def __call__(
        self, a: ArrayLike | Expression, b: ArrayLike | Expression, /, axis: int | None = None
    ) -> Any: ...


def _numbers(family: str, name: str, operand: Any) -> NDArray[Any]:
    array = plain_array(name, operand)
    if array.dtype.char in "fd":
        return array
    if array.dtype.kind in "biu":  # NumPy would choose float32 for short ones, and round their sum
        return array.astype(float)
    if not np.can_cast(array.dtype, FAMILIES[family][-1].types[0]):
        raise TypeError(f"{name} has type {array.dtype}, which {family} does not take")
    return array


def _rows(array: NDArray[Any], axis: int | None) -> NDArray[Any]:
    """Contiguous, with the axis last."""
    rows = array if axis in (None, -1, array.ndim - 1) else np.moveaxis(array, axis, -1)
    if not rows.flags.c_contiguous:
        rows = _copy(rows, order="C")
    return rows.reshape(-1) if axis is None else rows


def _fold(combine: np.ufunc, slices: NDArray[Any]) -> Any:
    """Combines two or more slices[i], pairwise. It reads each in the order of memory."""
    count = len(slices)
    if count >= 4 and slices.nbytes > _CACHED_BYTES:
        first = _fold(combine, slices[: count // 2])
        return combine(first, _fold(combine, slices[count // 2 :]), out=first)
    pairs = combine(slices[: count // 2], slices[count // 2 : count // 2 * 2])
    folded = pairs[0] if len(pairs) == 1 else _fold(combine, pairs)
    return combine(folded, slices[-1], out=folded) if count % 2 else folded


def _runs_across_memory(array: NDArray[Any], axis: int) -> bool:
    steps = [abs(step) for step, n in zip(array.strides, array.shape, strict=True) if n > 1]
    return array.size > 4096 and array.shape[axis] > 1 and abs(array.strides[axis]) > min(steps)


def _reduce(family: str, by_rows: np.ufunc, operands: dict[str, Any], axis: int | None) -> Any:
    if Expression in map(type, operands.values()):
        if axis is not None:
            raise ValueError("in a chain, axis must be None")
        return apply(family, *operands.values())
    arrays = [_numbers(family, name, operand) for name, operand in operands.items()]
    if arrays[0].shape != arrays[-1].shape:
        raise ValueError(f"a has shape {arrays[0].shape}, but b has {arrays[-1].shape}")
    if not (axis is None or isinstance(axis, int | np.integer)):
        raise TypeError(f"axis must be an integer or None, not {axis!r}")
    if axis is not None:
        slices = np.moveaxis(arrays[0], axis, 0)  # which refuses an axis that is out of range
        if family in _FOLDS and _runs_across_memory(arrays[0], axis):
            folded = _fold(_FOLDS[family], slices)
            return folded / len(slices) if family == "mean" else folded
    rows = [_rows(array, axis) for array in arrays]
    if rows[0].shape[-1] == 0 and not FAMILIES[family][0].is_sum:
        raise ValueError(f"x is empty, so it has no {family}")
    return by_rows(*rows)


def _document(function: Any, family: str) -> None:
    function.__name__ = function.__qualname__ = family
    function.__module__ = "wavekern"
    function.__doc__ = f"Computes {FAMILIES[family][0].formula}, over everything or along `axis`."


def reduction(family: str) -> Reduction:
    by_rows = ufunc(family)

    def function(x: ArrayLike | Expression, /, axis: int | None = None) -> Any:
        return _reduce(family, by_rows, {"x": x}, axis)

    _document(function, family)
    return function


def product(family: str) -> Product:
    by_rows = ufunc(family)

    def function(
        a: ArrayLike | Expression, b: ArrayLike | Expression, /, axis: int | None = None
    ) -> Any:
        return _reduce(family, by_rows, {"a": a, "b": b}, axis)

    _document(function, family)
    return function
