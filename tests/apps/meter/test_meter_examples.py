"""The worked examples give the answers that docs/meter.md shows."""

import os
import re
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples/meter"


@pytest.fixture
def run(build, tmp_path):
    def run_example(name, status=0, path=os.environ["PATH"]):
        done = subprocess.run(
            [EXAMPLES / name / "run.sh"],
            cwd=tmp_path,
            env={**os.environ, "PATH": f"{build / 'bin'}:{path}"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run_example


@pytest.fixture
def avx2(x86):
    if "avx2" not in x86:
        pytest.skip("this CPU lacks AVX2")


def test_copy_behind_a_label(run, x86):
    output = run("profile")
    answer = "LOOPgas_2 is inside vendor_copy_32f, called from filter.c:12 and filter.c:14.\n"
    assert re.sub(r" \(\d+%\)", "", output).startswith(answer)
    assert "copies memory with 128-bit vectors" in output


def test_cost_of_exp(run, avx2):
    answers = re.findall(
        r"(\S+) in \S+ costs [\d.]+ cycles an element.* ULP of exp\.", run("bench")
    )
    assert answers == ["exp", "_ZGVdN4v_exp", "wk_exp_f64", "wk_exp_fast_f64"]


def test_misaligned_gridding(run, avx2):
    answer = run("crash", status=139).splitlines()[0]
    assert answer.startswith("gridder crashed at gridder.c:17: vmovaps, in _mm256_load_ps, reads")
    assert answer.endswith("it needs 32, and is 8 past.")


def test_unfused_trace_sums(run, cuda_path):
    output = run("inspect", path=cuda_path)
    assert "2 multiplies feed adds and are not fused" in output
    assert "nvcc never fuses intrinsics" in output
