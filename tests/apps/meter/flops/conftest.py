"""Fixtures for the tests of wavemeter flops."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
INCLUDE = Path(__file__).parents[4] / "include"


@pytest.fixture(scope="session")
def compiled(built, x86):
    """As `built`, for this folder's programs."""

    def build(source, *flags):
        compiler = "c++" if Path(source).suffix == ".cpp" else "cc"
        common = ["-g0", "-pthread", f"-I{INCLUDE}"]
        return built(PROGRAMS / source, *common, *flags, compiler=compiler)

    return build


@pytest.fixture(scope="session")
def counted(wavemeter, x86, tmp_path_factory):
    """Runs a command under translation. The result has its `report`, and `regions` by name."""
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
