import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "tools/check_imports.py"


@pytest.mark.parametrize(
    ("source", "line", "fault"),
    [
        ("src/radio/a.c", '#include "core/b.h"', ""),
        ("src/radio/a.c", '#include "seismic/b.h"', "radio may not import seismic"),
        ("src/seismic/a.c", "#include <wavekern/grid.h>", "seismic may not import radio"),
        ("src/core/a.c", '#include "../seismic/b.h"', "core may not import seismic"),
        ("apps/a.c", "#include <wavekern/grid.h>", ""),
        ("apps/a.c", '#include "core/b.h"', "apps may not import core"),
        ("src/vector/a.c", "#include <immintrin.h>", "belongs in src/simd"),
    ],
)
def test_only_an_import_against_the_direction_fails(tmp_path, source, line, fault):
    for name, text in {"src/core/b.h": "", "src/seismic/b.h": "", source: line}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    command = [sys.executable, SCRIPT, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == bool(fault) and fault in done.stderr
