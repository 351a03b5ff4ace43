#!/usr/bin/env python3
"""Prints the constants of the eight-point interpolator in src/seismic/stack/sinc.h."""

import numpy as np

BAND = 0.066 + 0.265 * np.log(8)  # of Nyquist, as in Seismic Unix
TAPS = np.arange(8)


def show(name: str, values: np.ndarray) -> None:
    print(f"{name} = {{" + ", ".join(f"{value:.8f}F" for value in values) + "};")


def main() -> None:
    fraction = np.linspace(0, 1, 513)
    weights = np.linalg.solve(
        np.sinc(BAND * (TAPS[:, None] - TAPS)), np.sinc(BAND * (3 - TAPS[:, None] + fraction))
    )
    weights[3] -= 1 - fraction
    weights[4] -= fraction
    even, odd = (weights + weights[::-1])[:4].T / 2, (weights - weights[::-1])[:4].T / 2

    arch = fraction * (1 - fraction)
    even_basis = np.column_stack([arch, arch**2])
    even_fit = np.linalg.lstsq(even_basis, even, rcond=None)[0]
    # The odd parts nearly share one shape: that of the nearest matrix of rank one.
    shapes, sizes, mixes = np.linalg.svd(odd, full_matrices=False)
    mix = mixes[0] / mixes[0, 3]
    odd_basis = even_basis * (fraction - 0.5)[:, None]
    odd_fit = np.linalg.lstsq(odd_basis, shapes[:, 0] * sizes[0] * mixes[0, 3], rcond=None)[0]

    show("level", even_fit[0])
    show("rise", even_fit[1])
    show("mix", mix[:3])
    show("odd", odd_fit)
    errors = abs(even_basis @ even_fit - even), abs(np.outer(odd_basis @ odd_fit, mix) - odd)
    print(f"largest sum of the weights' errors: {2 * np.maximum(*errors).sum(1).max():.1e}")


if __name__ == "__main__":
    main()
