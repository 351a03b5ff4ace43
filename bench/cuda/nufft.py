"""Races the w-gridder, without w, against cuFINUFFT on the same points, with arrays on the card.

It needs cupy, cufinufft and the wavekern package. Our time holds planning, uploading the baselines
and sorting. cuFINUFFT's holds sorting, but neither its plan nor the making of its points.
"""

import importlib
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "wgrid"))
cupy, cufinufft, observations, radio = map(
    importlib.import_module, ("cupy", "cufinufft", "observations", "wavekern.radio")
)
EPSILON, ROUNDS = 1e-4, 7


def race(title: str, field: dict[str, Callable[[], Any]], part: Callable[[Any], Any]) -> None:
    """`part` takes what the contenders have in common from a result."""
    best = dict.fromkeys(field, np.inf)
    for _ in range(ROUNDS):
        for who, run in field.items():
            start = time.perf_counter()
            run()
            cupy.cuda.Device().synchronize()
            best[who] = min(best[who], time.perf_counter() - start)
    ours = part(field["wavekern"]())
    for who, run in field.items():
        distance = float(cupy.linalg.norm(part(run()) - ours) / cupy.linalg.norm(ours))
        print(f"{title:8}{who:22}{1e3 * best[who]:8.3f} ms  differs from ours by {distance:.1e}")


def main() -> None:
    seen = observations.compact_array(78, 64, 2048)
    turns = seen.uvw.T[:2, :, None] * (seen.frequency * seen.cell / observations.LIGHT_SPEED)
    points = cupy.asarray((2 * np.pi * turns).reshape(2, -1), np.float32)
    shape, side = (len(seen.uvw), len(seen.frequency)), seen.pixels
    vis = cupy.random.standard_normal((shape[0], 2 * shape[1]), np.float32).view(np.complex64)
    image = cupy.random.standard_normal((side, side), np.float32)
    common = dict(uvw=seen.uvw, freq=seen.frequency, pixsize_x=seen.cell, pixsize_y=seen.cell)
    common |= dict(epsilon=EPSILON, do_wgridding=False)

    def execute(plan: Any, given: Any, result: Any) -> Any:
        plan.setpts(*points)
        plan.execute(given, out=result)
        return result

    def peers(kind: int, given: Any, result: Any) -> dict[str, Callable[[], Any]]:
        options = dict(eps=EPSILON, isign=1 if kind == 1 else -1, dtype="complex64")
        return {
            f"cuFINUFFT, method {method}": partial(
                execute,
                cufinufft.Plan(kind, (side, side), gpu_method=method, **options),
                given,
                result,
            )
            for method in (1, 2)
        }

    dirty, predicted = cupy.empty_like(image), cupy.empty_like(vis)
    ours = partial(radio.vis2dirty, vis=vis, npix_x=side, npix_y=side, dirty=dirty, **common)
    theirs = peers(1, vis.ravel(), cupy.empty(image.shape, np.complex64))
    race("grid", {"wavekern": ours, **theirs}, cupy.real)
    ours = partial(radio.dirty2vis, dirty=image, vis=predicted, **common)
    theirs = peers(2, image.astype(np.complex64), cupy.empty(vis.size, np.complex64))
    race("degrid", {"wavekern": ours, **theirs}, cupy.ravel)


if __name__ == "__main__":
    main()
