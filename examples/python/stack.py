"""Usage: stack.py LINE.sgy. Picks a line's velocities and writes its stack to stack.sgy."""

import sys

import numpy as np
from wavekern import seismic

line = seismic.read(sys.argv[1])
if np.ptp(line.start_time) > 0 or np.ptp(line.inline) > 0:
    sys.exit("this takes one 2-D line with one start time; 'wavekern stack' takes any file")
gathers = (line.data, line.offsets, line.dt)
picks = seismic.pick(*gathers, t0=line.start_time[0], cdp=line.cdp)
section = seismic.stack(*gathers, picks, t0=line.start_time[0], cdp=line.cdp)
seismic.write("stack.sgy", section, line.dt, start_time=line.start_time[0], cdp=np.unique(line.cdp))
print(f"{len(picks.time)} picks, from {picks.velocity.min():.0f} to {picks.velocity.max():.0f} m/s")
