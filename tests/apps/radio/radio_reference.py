"""Imaging by its definitions, and a UVFITS writer that shares nothing with the one under test."""

import io
from dataclasses import dataclass, field

import numpy as np
from astropy.io import fits

LIGHT = 299792458.0
ARCSEC = np.pi / 180 / 3600
CODES = dict(zip(["RR", "LL", "RL", "LR", "XX", "YY", "XY", "YX"], range(-1, -9, -1), strict=True))


def fringes(uvw, width, height, cell):
    """exp(2 pi i (u l + v m + w (n - 1))) as [y, x, sample], for uvw in wavelengths."""
    y, x = np.mgrid[:height, :width]
    east, north = -(x - width // 2) * cell, (y - height // 2) * cell
    r2 = east**2 + north**2
    directions = np.stack([east, north, -r2 / (1 + np.sqrt(1 - r2))], -1)
    return np.exp(2j * np.pi * directions @ uvw.reshape(-1, 3).T)


def direct_image(uvw, vis, weights, width, height, cell):
    used = weights > 0
    terms = (weights * vis)[used]
    return (fringes(uvw[used], width, height, cell).conj() @ terms).real / weights[used].sum()


def assert_close(got, want, accuracy=1e-4):
    assert np.abs(got - want).max() <= accuracy * np.abs(want).max()


def correlations_of(i, q, u, v):
    circular = {"RR": i + v, "LL": i - v, "RL": q + 1j * u, "LR": q - 1j * u}
    return circular | {"XX": i + q, "YY": i - q, "XY": u + 1j * v, "YX": u - 1j * v}


def exact(values):
    """Rounded as a file will hold them."""
    return values.astype(np.complex64 if np.iscomplexobj(values) else np.float32).astype(
        values.dtype
    )


@dataclass
class Observation:
    """Random Stokes visibilities. Arrays are [row, channel], with the channels of all IFs."""

    rows: int = 60
    channels: int = 3
    offsets: tuple = (0.0,)
    step: float = 2e7
    correlations: tuple = ("RR", "LL", "RL", "LR")
    seed: int = 1
    parameters: dict = field(default_factory=dict)

    def __post_init__(self):
        rng = np.random.default_rng(self.seed)
        self.frequencies = (
            1e9 + np.add.outer(self.offsets, self.step * np.arange(self.channels))
        ).ravel()
        self.seconds = exact(rng.normal(0, 300 / LIGHT, (self.rows, 3)))
        shape = (self.rows, len(self.frequencies))
        self.stokes = rng.normal(size=(4, *shape)) + 1j * rng.normal(size=(4, *shape))
        products = correlations_of(*self.stokes)
        self.data = np.stack([products[name] for name in self.correlations], -1)
        self.weights = exact(rng.uniform(0.5, 2, self.data.shape))
        self.days = np.full(self.rows, 0.25)  # after 2000-01-02
        self.baselines = np.full(self.rows, 256.0 + 2)

    @property
    def uvw(self):
        return self.seconds[:, None] * self.frequencies[:, None]

    def pair_weights(self, p=0, q=1):
        a, b = self.weights[..., p], self.weights[..., q]
        return np.where((a > 0) & (b > 0), 4 * a * b / np.where(a + b > 0, a + b, 1), 0)

    def write(self, path, suffix="", if_name="IF", order=None, bitpix=-32, scale=1.0, tables=()):
        """`order` lists the axes from the fastest; without "IF" in it there is no such axis."""
        order = order or ("COMPLEX", "STOKES", "FREQ", "IF")
        cube = np.stack([self.data.real, self.data.imag, self.weights], -1)
        cube = cube.reshape(self.rows, len(self.offsets), self.channels, -1, 3)
        places = {"IF": 1, "FREQ": 2, "STOKES": 3, "COMPLEX": 4}
        slowest_first = [0] + [1] * ("IF" not in order) + [places[name] for name in order[::-1]]
        codes = [CODES[name] for name in self.correlations]
        scales = {
            "COMPLEX": (1, 1),
            "STOKES": (codes[0], codes[1] - codes[0] if len(codes) > 1 else 1),
            "FREQ": (1e9, self.step),
            "IF": (1, 1),
            "RA": (30.0, 1),
            "DEC": (-20.0, 1),
        }
        axes = [(name, cube.shape[places[name]]) for name in order] + [("RA", 1), ("DEC", 1)]
        unit = 2.0**-44
        columns = [
            (name + suffix, self.seconds[:, i] / unit, unit, 0)
            for i, name in enumerate(("UU", "VV", "WW"))
        ]
        columns += [
            ("BASELINE", self.baselines, 1, 0),
            ("DATE", 1, 1, 2451544.5),
            ("DATE", 4 * self.days, 0.25, 0),
        ]
        columns += [(name, values, 1, 0) for name, values in self.parameters.items()]

        cards = [("SIMPLE", True), ("BITPIX", bitpix), ("NAXIS", len(axes) + 1), ("NAXIS1", 0)]
        cards += [(f"NAXIS{i}", length) for i, (_, length) in enumerate(axes, 2)]
        cards += [("GROUPS", True), ("PCOUNT", len(columns)), ("GCOUNT", self.rows)]
        cards += [("EXTEND", True), ("BSCALE", scale), ("OBJECT", "it's a test")]
        cards += [("DATE-OBS", "2000-01-01")]
        for i, (name, _) in enumerate(axes, 2):
            label = if_name if name == "IF" else name
            cards += [(f"CTYPE{i}", label)] * bool(label)
            cards += [(f"CRVAL{i}", scales[name][0]), (f"CDELT{i}", scales[name][1])]
        for i, (name, _, factor, zero) in enumerate(columns, 1):
            cards += [(f"PTYPE{i}", name), (f"PSCAL{i}", factor), (f"PZERO{i}", zero)]
        groups = np.column_stack(
            [np.broadcast_to(values, self.rows) for _, values, _, _ in columns]
            + [cube.transpose(slowest_first).reshape(self.rows, -1) / scale]
        )
        kind = {-32: ">f4", -64: ">f8", 32: ">i4"}[bitpix]
        body = (groups.round() if bitpix > 0 else groups).astype(kind).tobytes()
        path.write_bytes(fits.Header(cards).tostring().encode() + body + bytes(-len(body) % 2880))
        if len(self.offsets) > 1:
            tables = [*tables, table("AIPS FQ", {"FRQSEL": [1], "IF FREQ": [self.offsets]})]
        for extension in tables:
            with path.open("ab") as file:
                file.write(extension)
        return path


def flag_table(rules, version=1):
    """The bytes of an AIPS FG table. What a rule leaves out stands for everything."""
    layout = {
        "SOURCE": ("1J", 0),
        "SUBARRAY": ("1J", 0),
        "FREQ ID": ("1J", -1),
        "ANTS": ("2J", (0, 0)),
        "TIME RANGE": ("2E", (0, 0)),
        "IFS": ("2J", (1, 0)),
        "CHANS": ("2J", (1, 0)),
        "PFLAGS": ("4X", (1, 1, 1, 1)),
    }
    columns = [
        fits.Column(name, form, array=np.array([rule.get(name, every) for rule in rules]))
        for name, (form, every) in layout.items()
    ]
    file = io.BytesIO()
    fits.BinTableHDU.from_columns(columns, name="AIPS FG", ver=version).writeto(file)
    return file.getvalue()[2880:]


def table(name, columns):
    """The bytes of a binary table, of text and doubles."""
    arrays = [np.array(values) for values in columns.values()]
    types = ["S16" if array.dtype.kind == "U" else (">f8", array.shape[1:]) for array in arrays]
    rows = np.rec.fromarrays(arrays, dtype=list(zip(columns, types, strict=True)))
    body = rows.tobytes()
    header = fits.BinTableHDU(rows, name=name).header
    return header.tostring().encode() + body + bytes(-len(body) % 2880)
