"""Stand-ins for arrays, which record the library calls that a formula comes to.

A chain records at every call, since its function may read anything. So what depends on types alone
is remembered.
"""

import functools
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from ._catalog import FAMILIES, FAMILY_OF, Function

_NUMPY_NAMES = {
    "subtract": "sub", "multiply": "mul", "divide": "div", "power": "pow", "absolute": "abs",
    "conjugate": "conj", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2",
}  # fmt: skip
_NUMPY_FUNCTIONS = {
    np.sum: "sum", np.min: "min", np.max: "max", np.real: "real_part", np.imag: "imag_part",
}  # fmt: skip
_REAL_NUMBER, _COMPLEX_NUMBER = "r", "z"  # beside NumPy's letters, which stand for arrays

# A function's position in the catalog, and the values that it reads and writes, by their numbers.
Step: TypeAlias = tuple[int, tuple[int, ...], tuple[int, ...]]


class Recording:
    def __init__(self) -> None:
        self.values: list[NDArray[Any] | None] = []  # arguments and constants; None is computed
        self.steps: list[Step] = []

    def number(self, array: NDArray[Any] | None) -> int:
        self.values.append(array)
        return len(self.values) - 1

    def add(self, function: Function, inputs: tuple[Any, ...]) -> Any:
        read = tuple(map(self._operand, inputs, function.types, function.roles))
        made = [Expression(self, letter, None, function) for letter in function.types[len(read) :]]
        self.steps.append((function.position, read, tuple([value.number for value in made])))
        return made[0] if len(made) == 1 else tuple(made)

    def _operand(self, value: Any, letter: str, role: str) -> int:
        if role == "c":
            return self.number(np.array(value, letter))
        if not isinstance(value, Expression):
            value = self.add(next(f for f in FAMILIES["fill"] if f.types[0] == letter), (value,))
        elif value.recording is not self:
            raise TypeError("a chain's values cannot be kept for another call")
        elif value.letter != letter:
            value = apply("real_to_complex", value)
        return int(value.number)


class Expression(NDArrayOperatorsMixin):
    """An argument of the chain, or an output of the function `maker`."""

    __slots__ = ("is_total", "letter", "maker", "number", "recording")

    def __init__(
        self, recording: Recording, letter: str, array: NDArray[Any] | None, maker: Function | None
    ) -> None:
        self.recording, self.letter, self.maker = recording, letter, maker
        self.number = recording.number(array)
        self.is_total = maker is not None and "r" in maker.roles  # one number, such as a sum

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            raise TypeError(
                f"in a chain, {ufunc.__name__} takes no options and cannot work in place"
            )
        family = FAMILY_OF.get(ufunc) or _NUMPY_NAMES.get(ufunc.__name__, ufunc.__name__)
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

    def __bool__(self) -> bool:
        raise TypeError("a chain cannot branch on the values of an array")

    @property
    def real(self) -> Any:
        return apply("real_part", self)

    @property
    def imag(self) -> Any:
        return apply("imag_part", self)


def _kind(value: Any) -> str:
    if isinstance(value, Expression):
        if value.is_total:
            raise TypeError(
                "a sum or extreme is known only at the end, so a chain can only return it"
            )
        return value.letter
    number = np.asarray(value)
    if number.ndim > 0:
        raise TypeError("every array that a chain uses must be one of its arguments")
    if number.dtype.kind not in "biufc":
        raise TypeError(f"a chain computes with numbers, not with {value!r}")
    return _COMPLEX_NUMBER if number.dtype.kind == "c" else _REAL_NUMBER


def _fits(kind: str, letter: str, role: str) -> bool:
    if kind in (_REAL_NUMBER, _COMPLEX_NUMBER):
        return kind == _REAL_NUMBER or letter in "FD"
    return role == "i" and letter in (kind, kind.upper())


class _Form(NamedTuple):
    function: Function
    order: int  # -1 where it takes the inputs the other way round


@functools.cache
def _cheapest_form(family: str, kinds: tuple[str, ...]) -> _Form:
    names = [(f"{family}_const", 1), (f"const_{family}", 1), (family, 1)]
    if family in ("add", "mul"):
        names.insert(0, (f"{family}_const", -1))
    for name, order in names:
        for function in FAMILIES.get(name, ()):
            if (
                function.inputs == len(kinds)
                and "u" not in function.roles
                and all(map(_fits, kinds[::order], function.types, function.roles))
            ):
                return _Form(function, order)
    raise TypeError(f"a chain has no {family} for these operands")


def apply(family: str, *inputs: Any) -> Any:
    """Records a step. At least one input is an Expression."""
    function, order = _cheapest_form(family, tuple(map(_kind, inputs)))
    for value in inputs:
        if isinstance(value, Expression):
            return value.recording.add(function, inputs[::order])
