"""Turns a Python function of arrays into a chain, by calling it on stand-ins that record."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import address
from ._layout import lay_out
from ._recording import Expression, Recording, apply


def _has_own_arithmetic(value: Any) -> bool:
    """Labels, units, masks and lazy chunks would be lost in a chain."""
    return type(value) not in (np.ndarray, np.memmap) and hasattr(value, "__array_ufunc__")


def _alike(arrays: list[NDArray[Any]]) -> list[NDArray[Any]]:
    """The arrays in one shape and one precision, and contiguous."""
    if not arrays:
        raise TypeError("a chain needs at least one array")
    if len({array.shape for array in arrays}) > 1:
        arrays = list(np.broadcast_arrays(*arrays))
    real = np.result_type(np.float32, *arrays).char.lower()
    if real not in "fd":
        raise TypeError("a chain's arguments must be numbers of at most double precision")
    alike = [np.asarray(a, real.upper() if a.dtype.kind == "c" else real, "C") for a in arrays]
    return [array if array.flags.aligned else array.copy() for array in alike]


def _results_of(returned: tuple[Any, ...], recording: Recording) -> list[Expression]:
    results: dict[int, Expression] = {}
    for value in returned:
        if not isinstance(value, Expression) or value.recording is not recording:
            raise TypeError("a chain must return what it computes from its arrays")
        own = value if value.maker and value.number not in results else apply("copy", value)
        results[own.number] = own
    return list(results.values())


def _output_for(result: Expression, inputs: list[NDArray[Any]], out: Any) -> NDArray[Any]:
    shape = () if result.is_total else inputs[0].shape
    if inputs[0].size == 0 and result.is_total and result.maker and not result.maker.is_sum:
        raise ValueError("the arrays are empty, so they have no extreme")
    if out is None:
        return np.empty(shape, result.letter)
    if (
        not isinstance(out, np.ndarray)
        or (out.shape, out.dtype) != (shape, result.letter)
        or not out.flags.carray
    ):
        raise ValueError(
            f"out must be a contiguous, writable {np.dtype(result.letter)} array of shape {shape}"
        )
    if any(
        np.may_share_memory(out, a) and (address(a), a.nbytes) != (address(out), out.nbytes)
        for a in inputs
    ):
        raise ValueError("out must be one of the arguments, or not overlap them")
    return out


def _run(recording: Recording, outputs: dict[int, NDArray[Any]], length: int) -> None:
    rows, arguments = lay_out(tuple(recording.steps), tuple(outputs))
    addresses = [address(outputs.get(number, recording.values[number])) for number in arguments]
    operands = np.array(addresses, np.uintp)
    _native.run_chain(
        {
            "steps": address(rows),
            "count": len(rows),
            "operands": address(operands),
            "length": length,
        }
    )


def chain(function: Callable[..., Any]) -> Callable[..., Any]:
    """Makes a function of arrays run block by block in the L1 cache, with no temporary arrays.

    The function may use arithmetic operators, Wavekern's ufuncs and NumPy's of the same names, and
    may end in sums and extremes. It returns one value or a tuple. Where it returns one, the chain
    takes ``out=``, which may be one of the arguments. With xarray, Dask or masked arrays, or in
    another chain, the function is simply called::

        @wavekern.chain
        def gaussian(x, width):
            return wavekern.exp(-0.5 * (x / width) ** 2)
    """

    @functools.wraps(function)
    def chained(*arguments: Any, out: NDArray[Any] | None = None, **keywords: Any) -> Any:
        given = [*arguments, *keywords.values()]
        if any(map(_has_own_arithmetic, given)):
            if out is not None:
                raise TypeError("out is for a chain of plain NumPy arrays")
            return function(*arguments, **keywords)
        arrays = {i: array for i, array in enumerate(map(np.asarray, given)) if array.ndim > 0}
        recording, inputs = Recording(), _alike(list(arrays.values()))
        for i, array in zip(arrays, inputs, strict=True):
            given[i] = Expression(recording, array.dtype.char, array, None)
        named = dict(zip(keywords, given[len(arguments) :], strict=True))
        returned = function(*given[: len(arguments)], **named)
        results = _results_of(returned if isinstance(returned, tuple) else (returned,), recording)
        if out is not None and len(results) > 1:
            raise TypeError("out is for a chain with one result")
        outputs = {result.number: _output_for(result, inputs, out) for result in results}
        _run(recording, outputs, inputs[0].size)
        finished = [output if output.ndim else output[()] for output in outputs.values()]
        return tuple(finished) if isinstance(returned, tuple) else finished[0]

    return chained
