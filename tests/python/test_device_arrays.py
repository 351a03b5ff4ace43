import os
import subprocess
import sys
from pathlib import Path

import pytest


def python(build, *arguments, **env):
    env = {**os.environ, "PYTHONPATH": str(build / "python"), **env}
    return subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, text=True, check=False
    )


def test_device_arrays_go_in_and_come_out(build):
    if not (build / "shim/libcuda.so.1").exists():
        pytest.skip("this build has no CUDA")
    done = python(
        build, Path(__file__).with_name("on_device.py"), LD_LIBRARY_PATH=str(build / "shim")
    )
    assert done.returncode == 0, done.stderr


def test_a_missing_gpu_is_an_error(build):
    code = "import wavekern; wavekern.seismic.semblance([[1.0, 2]], [0], 1, [1], device='cuda')"
    message = python(build, "-c", code, CUDA_VISIBLE_DEVICES="").stderr.splitlines()[-1]
    assert message.startswith(
        ("RuntimeError: no GPU can be used", "RuntimeError: this build has no CUDA")
    )
