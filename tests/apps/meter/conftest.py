"""Fixtures for the tests of wavemeter."""

import functools
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture(scope="session")
def x86():
    """The CPU's flags. Skips on any other architecture."""
    if platform.machine() != "x86_64":
        pytest.skip("this instrument is for x86-64")
    return set(Path("/proc/cpuinfo").read_text().split())


@pytest.fixture(scope="session")
def unsanitized_build(build):
    """The build, for tests that load its library into a plain program or limit its memory."""
    if b"__asan_init" in (build / "bin/wavemeter").read_bytes():
        pytest.skip("this build has a sanitizer")
    return build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a file of programs/, or one at a full path, once for each compiler and flags."""

    @functools.cache
    def build(source, *flags, compiler="cc"):
        if not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed")
        output = tmp_path_factory.mktemp("built") / Path(source).stem
        common = ["-lineinfo"] if compiler == "nvcc" else ["-O2", "-g", "-D_GNU_SOURCE"]
        subprocess.run([compiler, *common, "-o", output, PROGRAMS / source, *flags], check=True)
        return output

    return build


@pytest.fixture(scope="session")
def line_of():
    """The position, such as "spin.c:12", of the line that ends with a comment of that name."""

    def find(source, name):
        lines = (PROGRAMS / source).read_text().splitlines()
        (number,) = [i for i, line in enumerate(lines, 1) if re.search(rf"/\* {name} \*/$", line)]
        return f"{source}:{number}"

    return find


@pytest.fixture(scope="session")
def cuda_path():
    """A PATH from which NVIDIA's tools are found: they may be among the peers."""
    peers = Path(os.environ.get("WAVEKERN_PEERS", "/nonexistent"))
    path = f"{os.environ['PATH']}:{peers / 'bin'}"
    in_packages = any(
        any(Path(folder).glob("../lib/python3*/*-packages/nvidia/*/bin/nvdisasm"))
        for folder in path.split(":")
    )
    if not shutil.which("nvcc") or not (in_packages or shutil.which("nvdisasm")):
        pytest.skip("nvcc or nvdisasm is not installed")
    return path
