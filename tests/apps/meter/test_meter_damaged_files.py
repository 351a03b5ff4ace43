"""inspect and bench on files that are cut short, damaged or no machine code at all."""

import os
import random
import subprocess

import pytest

pytestmark = pytest.mark.usefixtures("x86")
BENCH = ("bench", "--seconds=0.001", "--symbol=three_places_off", "--signature=f64(f64)", "--lib")


@pytest.fixture
def library(built):
    return built("subjects.c", "-shared", "-fPIC", "-lm").read_bytes()


@pytest.mark.parametrize("command", [("inspect",), BENCH], ids=["inspect", "bench"])
def test_the_cause_is_named(wavemeter, library, tmp_path, command):
    path = tmp_path / "file.so"
    cases = [(library[:size], "cut short") for size in (4, 40, 64, 500, 4200, 12000, -1)]
    cases += [(data, "not an ELF") for data in (b"", b"GROUP ( libm.so.6 )", library[1:])]
    cases += [(library[:16] + random.Random(1).randbytes(5000), "damaged")]
    for data, words in cases:
        path.write_bytes(data)
        message = wavemeter(*command, path, status=1).stderr
        assert words in message
        assert str(path) in message
    os.mkfifo(tmp_path / "pipe")
    for special in (tmp_path, tmp_path / "pipe", "/dev/zero"):
        assert "not a regular file" in wavemeter(*command, special, status=1).stderr


@pytest.mark.parametrize("flags", ["-c", "-shared -fPIC"])
def test_inspect_survives_changed_bytes(build, built, tmp_path, flags):
    whole = built("loops.c", *flags.split()).read_bytes()
    rng = random.Random(os.environ.get("WAVEKERN_TEST_SEED", ""))
    path = tmp_path / "changed"
    for _ in range(50):
        data = bytearray(whole)
        # The section headers and the symbols lie at the end.
        start, end = rng.choice([(0, 700), (0, len(data)), (len(data) - 4000, len(data))])
        for _ in range(rng.randint(1, 40)):
            data[rng.randrange(start, end)] = rng.choice([0, 255, rng.randrange(256)])
        path.write_bytes(data)
        command = [build / "bin/wavemeter", "inspect", "--listing", path]
        done = subprocess.run(command, capture_output=True, timeout=20, check=False)
        assert done.returncode in (0, 1)
        assert done.stderr.startswith(b"wavemeter inspect: ") == (done.returncode == 1)
