"""Usage: run.py BUILD [WORD...]. Runs every benchmark, or those whose names hold a word."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
build, words = Path(sys.argv[1]).resolve(), sys.argv[2:]

commands = {path.name: [str(path)] for path in sorted((build / "bench/bin").iterdir())}
for script in sorted([*HERE.glob("*/run.py"), *HERE.glob("*/compare.py")]):
    commands[script.parent.name] = [sys.executable, str(script)]

failed = []
for name, command in commands.items():
    if not words or any(word in name for word in words):
        print(f"\n== {name}", flush=True)
        env = {**os.environ, "WAVEKERN_BUILD": str(build), "PYTHON": sys.executable}
        if subprocess.run(command, env=env, check=False).returncode:
            failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else None)
