"""Reports replace neither the user's files nor each other."""

import json
import os
import shutil
import subprocess

import pytest

pytestmark = [
    pytest.mark.usefixtures("x86"),
    pytest.mark.parametrize("instrument", ["flops", "profile", "crash"]),
]


def test_the_program_on_the_search_path(wavemeter, tmp_path, instrument):
    program = tmp_path / "solver"
    shutil.copy(shutil.which("true"), program)
    before = program.read_bytes()
    path = {"PATH": f"{os.environ['PATH']}:{tmp_path}"}
    wavemeter(instrument, "--json", program, "--", "solver", env=path, status=2)
    assert program.read_bytes() == before


def test_inputs(wavemeter, tmp_path, instrument):
    data = tmp_path / "data"
    data.write_text("input")
    with data.open() as stdin:
        refusal = wavemeter(instrument, "--json", data, "--", "cat", stdin=stdin, status=2)
    assert "standard input" in refusal.stderr
    wavemeter(instrument, "--json", data, "--", "dd", f"if={data}", status=2)
    assert data.read_text() == "input"


def test_files_that_do_not_exist_yet(wavemeter, tmp_path, instrument):
    other = "--html" if instrument == "flops" else "--output"
    wavemeter(instrument, "--json", "a", other, "./a", "--", "true", cwd=tmp_path, status=2)
    wavemeter(instrument, "--json", "a", "--", "touch", tmp_path / "a", cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_closed_stream_stays_out_of_the_report(build, tmp_path, instrument):
    report = tmp_path / "report.json"
    is_closed = ["test", "!", "-e", "/proc/self/fd/2"]
    command = [build / "bin/wavemeter", instrument, "--json", report, "--", *is_closed]
    subprocess.run(command, preexec_fn=lambda: os.close(2), check=True)
    assert json.loads(report.read_text())["exit_status"] == 0
