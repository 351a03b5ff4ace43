"""Usage: image.py OBS.uvfits. Cleans an observation and reports its brightest pixel."""

import sys

from wavekern import radio

images = radio.image(sys.argv[1], size=512, cell="2arcsec", robust=0, clean=True)
assert images.restored is not None
print(f"{images.used} visibilities; the peak is {images.restored.max():.2f} Jy/beam")
