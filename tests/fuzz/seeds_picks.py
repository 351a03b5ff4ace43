"""Writes small picks files into the folder given."""

import sys
from pathlib import Path

SEEDS = [
    "cdp,time,velocity,confidence\n7,0.5,1500,1\n7,1.25,2250.5,90%\n",
    'Title\r\n"Inline";xline;TWT (ms);v ft/s\r\n1;2;1.250,5;"7 000"\r\n',
    "t\tv\ns\tkm/s\n1\t2\n",
    "7 0.5 1500\n# note\n",
    "cdp=7,12\ntnmo=0.5,1.25 vnmo=1500,2250 \\\ntnmo=1 vnmo=3000\n",
]
for number, text in enumerate(SEEDS):
    Path(sys.argv[1], str(number)).write_text(text)
