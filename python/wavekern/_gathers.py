"""Lays out gathers and velocity picks as the library's structs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import AnyArray, Call, address, describe, host_array, is_on_device, plain_array

GATHER = np.dtype(
    [(name, np.uintp) for name in ("data", "offsets", "traces", "stride", "samples")]
    + [("dt", "f8"), ("t0", "f8")]
)
FUNCTION = np.dtype([("cdp", "f8"), ("picks", np.uintp), ("count", np.uintp)])


class Picks(NamedTuple):
    """Velocity picks, as columns: seconds, RMS velocity, and a confidence from 0 to 1."""

    cdp: NDArray[np.float64]
    time: NDArray[np.float64]
    velocity: NDArray[np.float64]
    confidence: NDArray[np.float64] | None = None


class Gathers:
    """One gather, a stack of them, or traces with a cdp each."""

    def __init__(
        self,
        call: Call,
        data: AnyArray,
        offsets: ArrayLike | None,
        dt: float,
        t0: float,
        cdp: ArrayLike | None,
    ) -> None:
        self.shape = shape = describe(data)[0]
        if len(shape) not in (2, 3) or (cdp is not None and len(shape) == 3):
            raise ValueError(
                f"data has shape {shape}; it must be (traces, samples) "
                "or, with no cdp, (gathers, traces, samples)"
            )
        self.samples = shape[-1]
        self.order: NDArray[np.intp] | None = None  # that the traces were put in, if any
        if cdp is None:
            count = shape[0] if len(shape) == 3 else 1
            self.cdps, folds = np.arange(count, dtype=float), np.full(count, shape[-2])
        else:
            numbers = host_array("cdp", cdp, float, shape[:1])
            if not np.isfinite(numbers).all():
                raise ValueError("cdp must be finite")
            self.cdps, folds = np.unique(numbers, return_counts=True)
            if np.any(numbers[1:] < numbers[:-1]):
                if is_on_device(data):
                    raise ValueError("cdp must be in increasing order where data is on a GPU")
                self.order = np.argsort(numbers, kind="stable")
                data = plain_array("data", data)[self.order]
        self.leading: tuple[int, ...] = shape[:-2] if cdp is None else (len(folds),)

        self._firsts = np.cumsum(folds) - folds
        self._table = np.zeros(len(folds), GATHER)
        self._table["data"] = (
            call.input("data", data, np.float32, shape) or 0
        ) + 4 * self.samples * self._firsts
        if offsets is not None:
            self._table["offsets"] = (
                self.per_trace(call, "offsets", offsets, np.float32) + 4 * self._firsts
            )
        self._table["traces"], self._table["samples"] = folds, self.samples
        self._table["dt"], self._table["t0"] = (
            host_array("dt", dt, float, ()),
            host_array("t0", t0, float, ()),
        )

    def per_trace(self, call: Call, name: str, values: ArrayLike, dtype: type) -> int:
        """The address of one value for each trace. Gathers in a stack may share one row of them."""
        shape = self.shape[:-1]
        array = host_array(
            name, values, dtype, shape[-1:] if len(describe(values)[0]) == 1 else shape
        )
        array = np.broadcast_to(array, shape) if self.order is None else array[self.order]
        return call.host_input(name, array, dtype, shape) or 0

    @property
    def arguments(self) -> dict[str, Any]:
        return {
            "gathers": address(self._table),
            "count": len(self._table),
            "cdps": address(self.cdps),
        }


def velocity_functions(call: Call, name: str, picks: Picks | None) -> dict[str, Any]:
    """The native arguments for picks, which may come in any order."""
    if picks is None:
        return {}
    if not isinstance(picks, Picks):
        raise TypeError(f"{name} must be Picks, not {type(picks).__name__}")
    cdp = host_array(f"{name}.cdp", picks.cdp, float, [None])
    columns = [
        host_array(f"{name}.{field}", getattr(picks, field), float, cdp.shape)
        for field in ("time", "velocity")
    ]
    rows = np.stack([*columns, np.ones_like(cdp)], axis=1)[np.lexsort((columns[0], cdp))]
    cdps, counts = np.unique(cdp, return_counts=True)
    table = np.zeros(len(cdps), FUNCTION)
    table["cdp"], table["count"] = cdps, counts
    table["picks"] = (call.host_input(name, rows, float, rows.shape) or 0) + 24 * (
        np.cumsum(counts) - counts
    )
    return {
        "functions": call.host_input(name, table, FUNCTION, table.shape),
        "function_count": len(table),
    }
