"""Usage: run.py BUILD SECONDS [NAME...]. Fuzzes each parser from the seeds that we generate."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def fuzz(folder, name, seconds):
    corpus = folder / f"corpus_{name}"
    shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir()
    subprocess.run([sys.executable, HERE / f"seeds_{name}.py", corpus], check=True)
    limits = [f"-max_total_time={seconds}", "-timeout=20", "-malloc_limit_mb=1000"]
    done = subprocess.run(
        [folder / f"fuzz_{name}", "-seed=1", *limits, f"-artifact_prefix={folder}/", corpus],
        env={**os.environ, "ASAN_OPTIONS": "intercept_tls_get_addr=0"},  # see harness/runner.c
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        check=False,
    )
    totals = "".join(line for line in done.stderr.splitlines() if "DONE" in line)
    print(f"{name}:", done.stderr[-6000:] if done.returncode else totals, flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    build, seconds, *names = sys.argv[1:]
    names = names or sorted(path.stem.removeprefix("fuzz_") for path in HERE.glob("fuzz_*.c"))
    passed = [fuzz(Path(build, "fuzz"), name, seconds) for name in names]
    sys.exit(not all(passed))
