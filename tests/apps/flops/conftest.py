"""Fixtures for the tests of wavemeter flops."""

import functools
import json
import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
INCLUDE = Path(__file__).parents[3] / "include"


@pytest.fixture(scope="session")
def cpu_flags():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return {flag for line in lines if line.startswith("flags") for flag in line.split()}


@pytest.fixture(scope="session")
def unsanitized_build(build):
    """The build, for tests that load its library into a plain program or limit its memory."""
    if b"__asan_init" in (build / "bin/wavemeter").read_bytes():
        pytest.skip("this build has a sanitizer")
    return build


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Builds a file of programs/, or one at an absolute path, once for each set of flags."""

    @functools.cache
    def build(source, *flags):
        source = PROGRAMS / source
        compiler = "c++" if source.suffix == ".cpp" else "cc"
        if platform.machine() != "x86_64":
            pytest.skip("translation is for x86-64")
        if not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed")
        program = tmp_path_factory.mktemp("program") / source.stem
        common = ["-O2", "-D_GNU_SOURCE", "-pthread", f"-I{INCLUDE}", "-o", program]
        subprocess.run([compiler, *common, source, *flags], check=True)
        return program

    return build


@pytest.fixture(scope="session")
def counted(wavemeter, tmp_path_factory):
    """Runs a command under translation. The result has its `report`, and `regions` by name."""
    if platform.machine() != "x86_64":
        pytest.skip("translation is for x86-64")
    path = tmp_path_factory.mktemp("report") / "report.json"

    def run(*command, options=(), complete=True, **others):
        path.unlink(missing_ok=True)
        done = wavemeter("flops", "--json", path, *options, "--", *command, **others)
        done.report = json.loads(path.read_text())
        done.regions = {region["name"]: region for region in done.report["regions"]}
        assert done.report["method"] == "translation"
        assert done.report["complete"] == complete, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def assert_as_stepped(compiled):
    """Checks a region's counts against those that the single-stepper gets for the command."""

    def check(region, *command, env=None):
        stepper = [compiled("stepper.c"), *command]
        done = subprocess.run(
            stepper, env=os.environ | (env or {}), capture_output=True, check=False
        )
        if done.returncode == 77:
            pytest.skip("ptrace is denied")
        flops = [region["flops"][key] for key in ["f32", "f64", "f80", "fused", "masked"]]
        assert [region["instructions"], *flops] == list(map(int, done.stdout.split()))
        assert min(flops[:2]) > 100

    return check
