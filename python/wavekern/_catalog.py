"""The library's catalog of functions, and the ufuncs that are made of it."""

from typing import NamedTuple

import numpy as np

from . import _native
from ._arrays import address


class Function(NamedTuple):
    """One function of one type."""

    position: int
    family: str
    formula: str
    max_ulp: float
    roles: str  # for each parameter: input, constant, output, update or result, by its initial
    types: str  # NumPy's letter for each

    @property
    def inputs(self) -> int:
        return self.roles.count("i") + self.roles.count("c")

    @property
    def is_sum(self) -> bool:
        """Whether it is a reduction that has a value for no elements."""
        return self.family.startswith(("sum", "dot"))


def _read_catalog() -> dict[str, list[Function]]:
    families: dict[str, list[Function]] = {}
    for position, (name, formula, _, *rest) in enumerate(_native.catalog({})):
        family = name.rpartition("_")[0]
        families.setdefault(family, []).append(Function(position, family, formula, *rest))
    # NumPy takes the first loop that loses nothing, so the narrowest goes first.
    for functions in families.values():
        functions.sort(
            key=lambda function: ["bBhHilfdFD".index(letter) for letter in function.types]
        )
    return families


FAMILIES = _read_catalog()
FAMILY_OF: dict[np.ufunc, str] = {}


def ufunc(family: str, name: str | None = None) -> np.ufunc:
    """The ufunc of "add" has loops for add_f32, add_f64, add_cf32 and add_cf64."""
    functions = FAMILIES[family]
    first, signature = functions[0], None
    doc = f"Computes {first.formula} for each element, within {first.max_ulp:g} ULP."
    if "r" in first.roles:
        signature = (
            ",".join(["(n)"] * first.inputs) + "->" + ",".join(["()"] * first.roles.count("r"))
        )
    indices = np.array([function.position for function in functions], np.uintp)
    made: np.ufunc = _native.make_ufunc(
        {
            "name": name or family,
            "doc": doc,
            "signature": signature,
            "indices": address(indices),
            "count": len(indices),
        }
    )
    if hasattr(made, "__dict__"):  # pickle finds it by this; an older NumPy searches instead
        made.__module__ = "wavekern"
    FAMILY_OF[made] = family
    return made
