#!/usr/bin/env python3
"""Prints the polynomials of the eight-point interpolator in src/seismic/stack/sinc.h."""

import numpy as np

BAND = 0.066 + 0.265 * np.log(8)  # of Nyquist, as in Seismic Unix
TAPS = np.arange(8)
DEGREE = 3


def main() -> None:
    fraction = np.linspace(0, 1, 513)
    weights = np.linalg.solve(
        np.sinc(BAND * (TAPS[:, None] - TAPS)), np.sinc(BAND * (3 - TAPS[:, None] + fraction))
    )
    weights[3] -= 1 - fraction
    weights[4] -= fraction
    basis = (fraction * (1 - fraction) * (fraction - 0.5) ** np.arange(DEGREE + 1)[:, None]).T
    fit = np.linalg.lstsq(basis, weights.T, rcond=None)[0]
    for row in fit:
        print("{" + ", ".join(f"{value:.8f}F" for value in row[:4]) + "},")
    print(f"largest sum of the weights' errors: {abs(basis @ fit - weights.T).sum(1).max():.1e}")


if __name__ == "__main__":
    main()
