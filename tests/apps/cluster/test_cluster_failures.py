"""A rank that fails ends the job with one message, and leaves the folder as it was."""

import os
import signal
import time
from pathlib import Path

import pytest

VELAN = ("velan", "line.su", "--nv", 40)


@pytest.fixture
def folder(wavekern, tmp_path):
    wavekern("simulate", "--cdps", 30, "--fold", 8, "--samples", 200, "-o", tmp_path / "line.su")
    (tmp_path / "out.npy").write_text("an earlier result")
    return tmp_path


@pytest.fixture
def refusal(mpi, folder):
    def run(*arguments, status=1, env=None):
        before = sorted(folder.rglob("*"))
        _, messages = mpi.launch(*arguments, status=status, env=env)
        assert sorted(folder.rglob("*")) == before
        assert (folder / "out.npy").read_text() == "an earlier result"
        assert len(messages) == 1
        return messages[0]

    return run


def last_rank_differs(mpi, job, *prefix):
    return ("-n", 2, mpi.program, *job, ":", "-n", 1, *prefix, mpi.program, *job)


def test_what_all_ranks_find_is_said_once(mpi, refusal):
    start = ("-n", 3, mpi.program)
    assert "--nv" in refusal(*start, "velan", "line.su", "--nv", 0, "-o", "out.npy", status=2)
    assert "no command 'velum'" in refusal(*start, "velum", status=2)
    assert "absent.su" in refusal(*start, "pick", "absent.su", "-o", "out.csv")


def test_the_leader_cannot_write(mpi, refusal):
    assert "cannot write absent/v.su" in refusal("-n", 3, mpi.program, *VELAN, "-o", "absent/v.su")


@pytest.mark.parametrize(
    "job", [VELAN, ("crs", "line.su", "--velocity", 2000, "--v0", 2000)], ids=["velan", "crs"]
)
def test_one_rank_cannot_write(mpi, refusal, job):
    # Through loopback, since shared memory takes a file too.
    env = {"OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo"}
    ranks = last_rank_differs(mpi, (*job, "-o", "out.npy"), "prlimit", "--fsize=20000")
    assert "rank 2: cannot write out.npy: File too large" in refusal(*ranks, env=env)


def test_one_rank_cannot_keep_its_traces(mpi, refusal):
    job = ("stack", "line.su", "--velocity", 2000, "-o", "out.png")
    ranks = last_rank_differs(mpi, job, "env", "TMPDIR=absent")
    assert "rank 2: cannot use a temporary file in absent" in refusal(*ranks)


def test_one_rank_sees_other_files(wavekern, mpi, refusal, folder):
    (folder / "other").mkdir()
    wavekern("simulate", "--cdps", 31, "--fold", 8, "-o", folder / "other/line.su")
    wavekern("simulate", "--antennas", 8, "--times", 4, "-o", folder / "obs.uvfits")
    elsewhere = ("--wdir", folder / "other")
    assert "not the same file" in refusal(*last_rank_differs(mpi, VELAN, *elsewhere))
    message = refusal(*last_rank_differs(mpi, ("image", "obs.uvfits", "-o", "sky"), *elsewhere))
    assert "rank 2:" in message
    assert "obs.uvfits" in message


def start_of_long_job(wavekern, folder):
    """The arguments of a job that takes many seconds."""
    wavekern("simulate", "--cdps", 6000, "--fold", 8, "--samples", 200, "-o", folder / "line.su")
    return (
        "crs",
        "line.su",
        "--velocity",
        2000,
        "--window",
        63,
        "--aperture",
        500,
        "-o",
        "out.npy",
    )


def test_a_killed_rank_leaves_nothing(wavekern, mpi, folder):
    arguments = start_of_long_job(wavekern, folder)
    before = sorted(folder.iterdir())
    record_pid = ("sh", "-c", 'echo $$ >pid; exec "$0" "$@"')
    ranks = last_rank_differs(mpi, arguments, *record_pid)
    with mpi.start(*ranks, env={"OMPI_MCA_odls_base_sigkill_timeout": "1"}) as job:
        try:
            while job.poll() is None and len(list(folder.glob(".*.part"))) < 5:
                time.sleep(0.01)
            os.kill(int(Path(folder / "pid").read_text()), signal.SIGKILL)
            _, errors = job.communicate(timeout=120)
        finally:
            job.terminate()
    (folder / "pid").unlink()
    assert job.returncode != 0
    assert b"signal 9" in errors
    assert sorted(folder.iterdir()) == before


def test_each_rank_takes_its_own_card(wavekern, mpi, refusal, build, folder):
    if not (build / "shim/libcuda.so.1").exists():
        pytest.skip("this build has no CUDA")
    job = ("velan", "line.su", "--cdp", "1:2", "--nv", 2, "--device", "cuda", "-o")
    one_card = {"LD_LIBRARY_PATH": str(build / "shim"), "CUDA_VISIBLE_DEVICES": "0"}
    second_is_busy = one_card | {"CUDA_VISIBLE_DEVICES": "0,1"}
    message = refusal("-n", 2, mpi.program, *job, "out.npy", env=second_is_busy)
    assert "rank 1: the GPU failed" in message
    mpi(2, *job, "shared.npy", env=one_card)
    wavekern(*job, folder / "alone.npy", env=one_card, cwd=folder)
    assert (folder / "shared.npy").read_bytes() == (folder / "alone.npy").read_bytes()
