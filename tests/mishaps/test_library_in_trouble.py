import os
import subprocess
import sys
from pathlib import Path


def test_a_failed_allocation_is_a_memory_error_and_later_calls_work(build, wavekern, tmp_path):
    wavekern("simulate", "--cdps=6", "--fold=12", "--samples=300", "-o", tmp_path / "line.sgy")
    wavekern("simulate", "--antennas=8", "--times=4", "--channels=2", "-o", tmp_path / "obs.uvfits")
    settings = {"LD_PRELOAD": build / "tests/libmishap.so", "PYTHONPATH": build / "python"}
    script = Path(__file__).with_name("calls_without_memory.py")
    report = subprocess.check_output(
        [sys.executable, script], cwd=tmp_path, env=os.environ | settings, text=True
    )
    refusals = dict(map(str.split, report.splitlines()))
    assert min(int(refusals[name]) for name in ("chain", "read", "pick", "vis2dirty", "image")) > 0
