"""Turns a Python function of arrays into a chain, by calling it on stand-ins that record."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from . import _native
from ._arrays import address
from ._catalog import FAMILIES, FAMILY_OF, Function

_MOST_OPERANDS = 6
_NUMPY_NAMES = {
    "subtract": "sub", "multiply": "mul", "divide": "div", "power": "pow", "absolute": "abs",
    "conjugate": "conj", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2",
}  # fmt: skip
_NUMPY_FUNCTIONS = {
    np.sum: "sum", np.min: "min", np.max: "max", np.real: "real_part", np.imag: "imag_part",
}  # fmt: skip


@dataclass(eq=False)
class Step:
    function: Function
    inputs: list["Expression | NDArray[Any]"]  # an array of no dimensions is a constant


class Expression(NDArrayOperatorsMixin):
    """Stands for an array while a chain is recorded: an argument, or a step's output."""

    def __init__(self, letter: str, source: "NDArray[Any] | Step", output: int = 0) -> None:
        self.letter, self.source, self.output = letter, source, output

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        family = FAMILY_OF.get(ufunc) or _NUMPY_NAMES.get(ufunc.__name__, ufunc.__name__)
        if method != "__call__" or options:
            raise TypeError(
                f"in a chain, {ufunc.__name__} takes no options and cannot work in place"
            )
        if family == "negative":
            return apply("mul", *inputs, -1)
        if family == "pow" and np.isscalar(inputs[1]) and inputs[1] == 2:
            return apply("square", inputs[0])
        return apply("magnitude" if family == "abs" and self.letter in "FD" else family, *inputs)

    def __array_function__(self, function: Any, types: Any, inputs: Any, options: Any) -> Any:
        """Without this, NumPy would take the stand-in for one number, which is its own mean."""
        if function not in _NUMPY_FUNCTIONS or len(inputs) != 1 or options:
            raise TypeError(f"a chain cannot use this call of numpy.{function.__name__}")
        return apply(_NUMPY_FUNCTIONS[function], self)

    def __array__(self, *arguments: Any, **options: Any) -> Any:
        raise TypeError("a chain's values cannot be turned into an array")

    @property
    def is_total(self) -> bool:
        """Whether it is one number for the whole array, such as a sum."""
        return isinstance(self.source, Step) and "r" in self.source.function.roles

    @property
    def is_extreme(self) -> bool:
        return self.is_total and isinstance(self.source, Step) and not self.source.function.is_sum

    def __bool__(self) -> bool:
        raise TypeError("a chain cannot branch on the values of an array")

    @property
    def real(self) -> Any:
        return apply("real_part", self)

    @property
    def imag(self) -> Any:
        return apply("imag_part", self)


def _as_operand(value: Any, letter: str, role: str) -> "Expression | NDArray[Any]":
    if role == "c":
        return np.array(value, letter)
    if not isinstance(value, Expression):
        fill = next(f for f in FAMILIES["fill"] if f.types[0] == letter)
        return Expression(letter, Step(fill, [np.array(value, letter)]))
    return value if value.letter == letter else apply("real_to_complex", value)


def _accepts(function: Function, inputs: tuple[Any, ...]) -> bool:
    def fits(value: Any, letter: str, role: str) -> bool:
        if isinstance(value, Expression):
            return role == "i" and letter in (value.letter, value.letter.upper())
        return letter in "FD" or not np.iscomplexobj(value)

    return function.inputs == len(inputs) and all(map(fits, inputs, function.types, function.roles))


def apply(family: str, *inputs: Any) -> Any:
    """Records a step, in the cheapest form that takes these inputs."""
    if any(not isinstance(value, Expression) and np.ndim(value) > 0 for value in inputs):
        raise TypeError("every array that a chain uses must be one of its arguments")
    for value in inputs:
        if not isinstance(value, Expression) and np.asarray(value).dtype.kind not in "biufc":
            raise TypeError(f"a chain computes with numbers, not with {value!r}")
    if any(isinstance(value, Expression) and value.is_total for value in inputs):
        raise TypeError("a sum or extreme is known only at the end, so a chain can only return it")
    forms = [(f"{family}_const", inputs), (f"const_{family}", inputs), (family, inputs)]
    if family in ("add", "mul"):
        forms.insert(0, (f"{family}_const", inputs[::-1]))
    for name, values in forms:
        for function in FAMILIES.get(name, ()):
            if _accepts(function, values) and "u" not in function.roles:
                step = Step(
                    function, list(map(_as_operand, values, function.types, function.roles))
                )
                outputs = [
                    Expression(t, step, i) for i, t in enumerate(function.types[len(values) :])
                ]
                return outputs[0] if len(outputs) == 1 else tuple(outputs)
    raise TypeError(f"a chain has no {family} for these operands")


def _steps_in_order(value: Any, ordered: dict[Step, None]) -> dict[Step, None]:
    if (
        isinstance(value, Expression)
        and isinstance(value.source, Step)
        and value.source not in ordered
    ):
        for operand in value.source.inputs:
            _steps_in_order(operand, ordered)
        ordered[value.source] = None
    return ordered


class Program:
    """The steps as the library takes them. An operand above 0 is an array of `arrays`, counted
    from 1, and one below 0 is a temporary."""

    def __init__(self, results: list[Expression], outputs: list[NDArray[Any]]) -> None:
        self.arrays: list[NDArray[Any]] = []
        self._places = {
            (r.source, r.output): self._place_of(out)
            for r, out in zip(results, outputs, strict=True)
        }
        steps: dict[Step, None] = {}
        for result in results:
            _steps_in_order(result, steps)
        self._last_use: dict[object, Step] = {
            v.source: step
            for step in steps
            for v in step.inputs
            if isinstance(v, Expression) and isinstance(v.source, Step)
        }
        self.rows = np.zeros((len(steps), 1 + _MOST_OPERANDS), np.int32)
        for row, step in zip(self.rows, steps, strict=True):
            operands = self._lay_out(step)
            row[: 1 + len(operands)] = step.function.position, *operands

    def _place_of(self, value: Expression | NDArray[Any]) -> int:
        if isinstance(value, Expression):
            source = value.source
            return (
                self._places[source, value.output]
                if isinstance(source, Step)
                else self._place_of(source)
            )
        if not any(value is array for array in self.arrays):
            self.arrays.append(value)
        return 1 + next(i for i, array in enumerate(self.arrays) if value is array)

    def _lay_out(self, step: Step) -> list[int]:
        operands = [self._place_of(value) for value in step.inputs]
        for output in range(len(step.function.types) - len(operands)):
            unused = next(t for t in itertools.count(-1, -1) if t not in self._places.values())
            operands.append(self._places.setdefault((step, output), unused))
        self._places = {
            key: place
            for key, place in self._places.items()
            if place > 0 or self._last_use.get(key[0], step) is not step
        }
        return operands

    def run(self, length: int) -> None:
        operands = np.array([address(array) for array in self.arrays], np.uintp)
        _native.run_chain(
            {
                "steps": address(self.rows),
                "count": len(self.rows),
                "operands": address(operands),
                "length": length,
            }
        )


def _has_own_arithmetic(value: Any) -> bool:
    """Labels, units, masks and lazy chunks would be lost in a chain."""
    return hasattr(value, "__array_ufunc__") and type(value) not in (np.ndarray, np.memmap)


def _stand_ins(arguments: tuple[Any, ...]) -> tuple[list[Any], list[NDArray[Any]]]:
    """All arrays take one shape and one precision. Scalars stay as they are."""
    arrays = {i: np.asarray(value) for i, value in enumerate(arguments) if np.ndim(value) > 0}
    if not arrays:
        raise TypeError("a chain needs at least one array")
    shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    real = np.result_type(np.float32, *arrays.values()).char.lower()
    if real not in "fd":
        raise TypeError("a chain's arguments must be numbers of at most double precision")
    for i, array in arrays.items():
        letter = real.upper() if np.iscomplexobj(array) else real
        arrays[i] = np.require(
            array if array.shape == shape else np.broadcast_to(array, shape), letter, ["C", "A"]
        )
    values = [
        Expression(arrays[i].dtype.char, arrays[i]) if i in arrays else value
        for i, value in enumerate(arguments)
    ]
    return values, list(arrays.values())


def _output_for(result: Expression, inputs: list[NDArray[Any]], out: Any) -> NDArray[Any]:
    shape = () if result.is_total else inputs[0].shape
    if inputs[0].size == 0 and result.is_extreme:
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
        given = (*arguments, *keywords.values())
        if any(map(_has_own_arithmetic, given)):
            if out is not None:
                raise TypeError("out is for a chain of plain NumPy arrays")
            return function(*arguments, **keywords)
        values, inputs = _stand_ins(given)
        named = dict(zip(keywords, values[len(arguments) :], strict=True))
        returned = function(*values[: len(arguments)], **named)
        results: list[Expression] = []
        for value in returned if isinstance(returned, tuple) else (returned,):
            if not isinstance(value, Expression):
                raise TypeError("a chain must return what it computes from its arrays")
            fresh = isinstance(value.source, Step) and not any(
                value is result for result in results
            )
            results.append(value if fresh else apply("copy", value))
        if out is not None and len(results) > 1:
            raise TypeError("out is for a chain with one result")
        outputs = [_output_for(result, inputs, out) for result in results]
        Program(results, outputs).run(inputs[0].size)
        finished = tuple(output if output.ndim else output[()] for output in outputs)
        return finished if isinstance(returned, tuple) else finished[0]

    return chained
