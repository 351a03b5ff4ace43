"""Simulated observations for the w-gridder's benchmark."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

LIGHT_SPEED = 299792458.0
ARCSECOND = np.radians(1 / 3600)

Reals = NDArray[np.float64]


@dataclass(frozen=True)
class Observation:
    uvw: Reals
    frequency: Reals
    pixels: int
    cell: float


def track(stations: Reals, hours: Reals, declination: float) -> Reals:
    """The uvw of every pair of stations, whose third axis is the Earth's, at each hour angle."""
    first, second = np.triu_indices(len(stations), 1)
    baselines = stations[second] - stations[first]
    sin_d, cos_d = np.sin(np.radians(declination)), np.cos(np.radians(declination))
    tilt = np.array([[0, 1, 0], [-sin_d, 0, cos_d], [cos_d, 0, sin_d]])
    rows = []
    for angle in np.radians(15 * hours):
        sin_h, cos_h = np.sin(angle), np.cos(angle)
        spin = np.array([[cos_h, -sin_h, 0], [sin_h, cos_h, 0], [0, 0, 1]])
        rows.append(baselines @ (tilt @ spin).T)
    return np.concatenate(rows)


def compact_array(times: int, channels: int, pixels: int, declination: float = -45) -> Observation:
    """Like MeerKAT in L band for eight hours: a core of 48 dishes, and 16 on a spiral to 4 km."""
    core = np.random.default_rng(1).normal(0, 270, (2, 48))
    spiral = np.geomspace(700, 4000, 16) * np.exp(2.39996j * np.arange(16))
    east, north = np.concatenate([core, [spiral.real, spiral.imag]], axis=1)
    latitude = np.radians(-30.7)
    stations = np.stack([-np.sin(latitude) * north, east, np.cos(latitude) * north], axis=1)
    uvw = track(stations, np.linspace(-4, 4, times), declination)
    return Observation(uvw, np.linspace(856e6, 1712e6, channels), pixels, 2 * ARCSECOND)


def long_baselines(pixels: int) -> Observation:
    """Like the VLBA at 15 GHz: ten stations across a continent, with cells of 0.1 mas."""
    stations = np.random.default_rng(1).uniform(-1, 1, (10, 3)) * [1.5e6, 4e6, 1.2e6]
    uvw = track(stations, np.linspace(-5, 5, 100), 12)
    return Observation(uvw, 15.3e9 + 8e6 * np.arange(8), pixels, 1e-4 * ARCSECOND)
