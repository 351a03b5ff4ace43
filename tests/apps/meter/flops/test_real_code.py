"""Real libraries and programs: their counts are right, and they run unchanged."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
needs_blas = pytest.mark.skipif(not ctypes.util.find_library("openblas"), reason="no OpenBLAS")


@pytest.mark.parametrize(
    ("library", "core", "needs"),
    [
        ("libm", "", "sse2"),
        ("libwavekern", "", "sse2"),
        pytest.param("blas", "Nehalem", "sse4_2", marks=needs_blas),
        pytest.param("blas", "Haswell", "avx2", marks=needs_blas),
        pytest.param("blas", "SkylakeX", "avx512vl", marks=needs_blas),
    ],
)
def test_counts_equal_a_single_steppers(
    counted, compiled, assert_as_stepped, request, x86, library, core, needs
):
    if needs not in x86:
        pytest.skip(f"this processor lacks {needs}")
    if library == "libwavekern":
        library = request.getfixturevalue("unsanitized_build") / "lib/libwavekern.so"
    command = [compiled("library_code.c", "-lm", "-ldl"), library]
    env = ONE_THREAD | {"OPENBLAS_CORETYPE": core}
    assert_as_stepped(counted(*command, env=env).regions["work"], *command, env=env)


@needs_blas
@pytest.mark.parametrize("threads", [1, 2])
def test_dgemm_does_two_n_cubed(counted, compiled, threads):
    n = 1000
    command = [compiled("library_code.c", "-lm", "-ldl"), "dgemm", n]
    report = counted(*command, env={"OPENBLAS_NUM_THREADS": str(threads)}).report
    assert report["flops"]["f64"] == pytest.approx(2 * n**3, rel=0.005)
    assert "openblas" in report["libraries"][0]["name"]
    for key in ["threads", "libraries", "functions"]:
        assert sum(entry["flops"]["total"] for entry in report[key]) == report["flops"]["total"]


def test_our_kernels_do_the_flops_that_they_declare(counted, compiled, unsanitized_build, x86):
    if "avx512dq" not in x86:
        pytest.skip("the declared FLOPs are those of the AVX-512 code")
    folder = unsanitized_build / "lib"
    done = counted(compiled("catalog.c", f"-L{folder}", f"-Wl,-rpath,{folder}", "-lwavekern"))
    rows = [line.split() for line in done.stdout.decode().splitlines()]
    counts = {name: done.regions[name]["flops"]["total"] / int(n) for name, _, _, n in rows}
    declared = {name: float(flops) for name, _, flops, _ in rows}
    assert len(declared) > 100
    assert counts == pytest.approx(declared, abs=0.15)  # reductions end with a few more


NUMPY_SCRIPT = """
import hashlib, multiprocessing, subprocess, sys
import numpy as np
a = np.random.default_rng(1).random((200, 200))
results = [a @ a, np.linalg.solve(a, a[0]), np.fft.fft2(a), np.exp(a), np.sort(a)]
print([hashlib.sha256(result.tobytes()).hexdigest() for result in results], sys.executable)
print(subprocess.check_output(["echo", "spawned"]))
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(abs, range(-5, 5)))
"""


def test_python_with_numpy_runs_unchanged(counted):
    command = [sys.executable, "-c", NUMPY_SCRIPT]
    done = counted(*command, env=ONE_THREAD)
    assert done.stdout == subprocess.check_output(command, env=os.environ | ONE_THREAD)
    assert done.report["flops"]["f64"] > (2 + 2 / 3) * 200**3


def test_gcc_makes_the_same_object(counted, tmp_path):
    source = Path(__file__).parent / "programs/stepper.c"
    command = ["cc", "-O2", "-c", source, "-o"]
    subprocess.run([*command, tmp_path / "native.o"], check=True)
    report = counted(*command, tmp_path / "counted.o").report
    assert (tmp_path / "counted.o").read_bytes() == (tmp_path / "native.o").read_bytes()
    assert report["instructions"] > 1e7


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="Java is not installed")
def test_the_java_virtual_machine_runs_unchanged(counted):
    native = subprocess.run(["java", "-version"], capture_output=True, text=True, check=True)
    assert counted("java", "-version").stderr.startswith(native.stderr)


def test_a_shell_pipeline_runs_unchanged(counted):
    script = "cat - | sort -n | awk '{s += $1 / 3} END {print s}'; yes | head -2; nowhere; exit 5"
    numbers = b"".join(b"%d\n" % (i * 7919 % 1000) for i in range(1000))
    native = subprocess.run(["sh", "-c", script], input=numbers, capture_output=True, check=False)
    done = counted("sh", "-c", script, input=numbers, status=5)
    assert done.stdout == native.stdout
    assert done.stderr.startswith(native.stderr.decode())
    assert done.report["flops"]["f64"] >= 2000
    assert {"sort", "yes", "head"} <= {thread["name"] for thread in done.report["threads"]}
