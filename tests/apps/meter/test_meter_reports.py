"""What the instruments that run a program have in common: their reports and their child."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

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
    wavemeter(instrument, "-o", data, "--", "cat", data, status=2)
    wavemeter(instrument, "--json", data, "--", "dd", f"if={data}", status=2)
    assert data.read_text() == "input"


def test_files_that_do_not_exist_yet(wavemeter, tmp_path, instrument):
    wavemeter(instrument, "--json", "a", "-o", "./a", "--", "true", cwd=tmp_path, status=2)
    wavemeter(instrument, "--json", "a", "--", "touch", tmp_path / "a", cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_closed_stream_stays_out_of_the_report(build, tmp_path, instrument):
    report = tmp_path / "report.json"
    is_closed = ["test", "!", "-e", "/proc/self/fd/2"]
    command = [build / "bin/wavemeter", instrument, "--json", report, "--", *is_closed]
    subprocess.run(command, preexec_fn=lambda: os.close(2), check=True)
    assert json.loads(report.read_text())["exit_status"] == 0


def test_refusals_run_nothing(wavemeter, tmp_path, instrument):
    touch = ["--", "touch", tmp_path / "ran"]
    wavemeter(instrument, status=2)
    assert "file name" in wavemeter(instrument, "--json", *touch, status=2).stderr
    assert "no/file" in wavemeter(instrument, "-o", tmp_path / "no/file", *touch, status=1).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "mode", "words"),
    [
        ("absent", 0o644, "cannot run absent: No such file or directory\n"),
        ("solve.py", 0o644, "put its interpreter first"),
        ("./solve.py", 0o644, "put its interpreter first"),
        ("solve.py", 0o755, "put ./ before"),
        ("./solve.py", 0o755, "the interpreter that it asks for is not"),
    ],
)
def test_a_program_that_cannot_start(wavemeter, tmp_path, instrument, name, mode, words):
    (tmp_path / "solve.py").write_text("#!/nowhere/python\n")
    (tmp_path / "solve.py").chmod(mode)
    assert words in wavemeter(instrument, name, cwd=tmp_path, status=1).stderr


def test_each_rank_has_its_own_files(wavemeter, tmp_path, instrument):
    for rank in "01":
        done = wavemeter(
            instrument,
            "-o",
            "a.txt",
            "--json",
            "a.json",
            "ls",
            cwd=tmp_path,
            env={"PMI_RANK": rank},
        )
    assert (done.stdout.split(), done.stderr) == ([b"a.rank0.json", b"a.rank0.txt"], "")
    assert len(list(tmp_path.iterdir())) == 4


@pytest.fixture
def old(tmp_path):
    """A report of an earlier run."""
    (tmp_path / "old").write_text("older")
    yield tmp_path / "old"
    assert os.listdir(tmp_path) == ["old"]


@pytest.mark.parametrize("status", [0, 3])
def test_a_full_disk(wavemeter, old, instrument, status):
    fill = f"prlimit --pid $PPID --fsize=10; exit {status}"
    done = wavemeter(instrument, "--json", old, "sh", "-c", fill, status=status or 1)
    message, *text = done.stderr.splitlines()
    assert message == f"wavemeter {instrument}: cannot write {old}: File too large"
    assert text
    assert old.read_text() == "older"


def test_a_closed_pipe_costs_only_the_text(wavemeter, old, instrument):
    reader, writer = os.pipe()
    os.close(reader)
    wavemeter(instrument, "--json", old, "-o", "-", "true", stdout=writer, status=-signal.SIGPIPE)
    os.close(writer)
    assert json.loads(old.read_text())["exit_status"] == 0


def state_of(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "gone"


def test_ctrl_c_ends_the_program_then_the_report_and_then_the_meter(build, old, instrument):
    options = {"flops": ["--native-time"], "profile": ["--method=ptrace"], "crash": []}[instrument]
    command = [build / "bin/wavemeter", instrument, *options, "--json", old]
    command += ["sh", "-c", "echo $$; while :; do :; done"]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **streams) as meter:
        child = int(meter.stdout.readline())
        os.killpg(meter.pid, signal.SIGINT)
        try:
            assert meter.wait(20) == -signal.SIGINT
        finally:
            meter.terminate()
    assert json.loads(old.read_text())["exit_status"] == 128 + signal.SIGINT
    assert state_of(child) == "gone"


def test_a_process_that_is_left_behind_runs_on_freely(wavemeter, instrument):
    options = ["--method=ptrace"] if instrument == "profile" else []
    script = "(while :; do :; done) >/dev/null 2>&1 & echo $!"
    left = int(wavemeter(instrument, *options, "sh", "-c", script).stdout)
    try:
        time.sleep(0.05)
        assert state_of(left) in "RSD"
    finally:
        os.kill(left, signal.SIGKILL)
