"""Sums and extremes, of a whole array or along an axis."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import plain_array
from ._catalog import FAMILIES, ufunc
from ._chain import Expression, apply


class Reduction(Protocol):
    def __call__(self, x: ArrayLike | Expression, /, axis: int | None = None) -> Any: ...


class Product(Protocol):
    def __call__(
        self, a: ArrayLike | Expression, b: ArrayLike | Expression, /, axis: int | None = None
    ) -> Any: ...


def _numbers(family: str, name: str, operand: Any) -> NDArray[Any]:
    array = plain_array(name, operand)
    if array.dtype.kind in "biu":  # NumPy would choose float32 for short ones, and round their sum
        return array.astype(float)
    if not np.can_cast(array.dtype, FAMILIES[family][-1].types[0]):
        raise TypeError(f"{name} has type {array.dtype}, which {family} does not take")
    return array


def _reduce(family: str, by_rows: np.ufunc, operands: dict[str, Any], axis: int | None) -> Any:
    if any(isinstance(operand, Expression) for operand in operands.values()):
        if axis is not None:
            raise ValueError("in a chain, axis must be None")
        return apply(family, *operands.values())
    arrays = [_numbers(family, name, operand) for name, operand in operands.items()]
    if arrays[0].shape != arrays[-1].shape:
        raise ValueError(f"a has shape {arrays[0].shape}, but b has {arrays[-1].shape}")
    if not (axis is None or isinstance(axis, int | np.integer)):
        raise TypeError(f"axis must be an integer or None, not {axis!r}")
    rows = [
        np.ascontiguousarray(a.reshape(-1) if axis is None else np.moveaxis(a, axis, -1))
        for a in arrays
    ]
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
