"""Device arrays through the package, in a process of its own whose driver may be the shim."""

import numpy as np
import pytest
from wavekern import cuda, radio, seismic

rng = np.random.default_rng(5)


class Foreign:
    """Another library's view of an array."""

    def __init__(self, array, **changes):
        self.owner = cuda.to_device(array)
        self.__cuda_array_interface__ = {**self.owner.__cuda_array_interface__, **changes}


def check_semblance():
    data, rest = (
        rng.normal(size=(2, 6, 90)).astype(np.float32),
        (20 * np.arange(1, 7), 0.004, [1500, 2500]),
    )
    want = seismic.semblance(data, *rest)
    np.testing.assert_allclose(seismic.semblance(data, *rest, device="cuda"), want, atol=1e-3)
    spectra = seismic.semblance(Foreign(data, stream=2), *rest)
    assert spectra.__cuda_array_interface__["stream"] == 2
    np.testing.assert_allclose(spectra.get(), want, atol=1e-3)
    out = cuda.DeviceArray(want.shape, np.float32)
    assert seismic.semblance(Foreign(data, stream=2), *rest, out=out) is out
    np.testing.assert_allclose(out.get(), want, atol=1e-3)
    with pytest.raises(TypeError, match="data has type float64"):
        seismic.semblance(Foreign(data.astype(float)), *rest)
    with pytest.raises(ValueError, match="data must be contiguous"):
        seismic.semblance(Foreign(data, strides=(4, 8, 48)), *rest)
    with pytest.raises(ValueError, match="data is on a GPU"):
        seismic.semblance(Foreign(data), *rest, device="cpu")


def check_trace_sums():
    data, shifts = (
        rng.random((2, 30), np.float32),
        np.array([[(1, 0.25, 0, 20), (0, 0.5, 3, 9)]], seismic.SHIFT),
    )
    got = seismic.trace_sums(Foreign(data), data, Foreign(shifts.view(np.int32).reshape(1, 2, 4)))
    np.testing.assert_allclose(got.get(), seismic.trace_sums(data, data, shifts), rtol=1e-5)


def check_gridding():
    kernels, vis = rng.normal(size=(2, 3, 6)).view(complex), rng.normal(size=(5, 2)).view(complex)
    positions = rng.integers(0, 2, (5, 3), np.int32)
    cells = radio.grid(Foreign(kernels), Foreign(positions), vis[:, 0], (4, 5))
    np.testing.assert_allclose(cells.get(), radio.grid(kernels, positions, vis[:, 0], (4, 5)))
    options = {
        "uvw": rng.normal(size=(5, 3)),
        "freq": [1e9],
        "npix_x": 8,
        "npix_y": 8,
        "pixsize_x": 0.01,
        "pixsize_y": 0.01,
        "epsilon": 1e-5,
    }
    np.testing.assert_allclose(
        radio.vis2dirty(vis=Foreign(vis), **options).get(),
        radio.vis2dirty(vis=vis, **options),
        atol=1e-3,
    )


check_semblance()
check_trace_sums()
check_gridding()
