"""Writes a few quantities into the folder that is named."""

import sys
from pathlib import Path

for number, text in enumerate(["0.2mas", "-1e2 µas", "5mJy", "2klambda", "1.4GHz", "8GiB"]):
    (Path(sys.argv[1]) / str(number)).write_text(text)
