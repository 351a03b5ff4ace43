"""Lays out a recording's steps as the library's chains take them."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._recording import Step

_MOST_OPERANDS = 6


class Layout(NamedTuple):
    """A row is a function's position and its operands. One above 0 is a value of `arguments`,
    counted from 1, and one below 0 is a temporary."""

    rows: NDArray[np.int32]
    arguments: list[int]


def _needed(steps: tuple[Step, ...], results: tuple[int, ...]) -> list[Step]:
    """Each comes just before its first use, so that few temporaries are alive at once."""
    makers = {value: step for step in steps for value in step[2]}
    ordered: dict[Step, None] = {}

    def visit(value: int) -> None:
        if (step := makers.get(value)) and step not in ordered:
            for operand in step[1]:
                visit(operand)
            ordered[step] = None

    for result in results:
        visit(result)
    return list(ordered)


@functools.lru_cache(maxsize=256)
def lay_out(steps: tuple[Step, ...], results: tuple[int, ...]) -> Layout:
    needed = _needed(steps, results)
    last_use = {value: step for step in needed for value in step[1]}
    made = {value for step in needed for value in step[2]}
    arguments = [*results, *(value for value in last_use if value not in made)]
    places = {value: 1 + index for index, value in enumerate(arguments)}
    rows = np.zeros((len(needed), 1 + _MOST_OPERANDS), np.int32)
    for row, step in zip(rows, needed, strict=True):
        position, read, written = step
        for value in written:
            unused = next(t for t in itertools.count(-1, -1) if t not in places.values())
            places.setdefault(value, unused)
        row[: 1 + len(read + written)] = position, *(places[value] for value in read + written)
        places = {
            value: place
            for value, place in places.items()
            if place > 0 or last_use.get(value, step) is not step
        }
    return Layout(rows, arguments)
