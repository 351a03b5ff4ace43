import json
import os
import resource
from functools import partial

import numpy as np
import pytest
from astropy.io import fits
from radio_reference import ARCSEC, Observation, assert_close, direct_image, fringes, table

SIZE, CELL = 24, 20 * ARCSEC
GRID = ("--size", SIZE, "--cell", "20arcsec")


def expected(observation, weights=None, stokes=0):
    weights = observation.pair_weights() if weights is None else weights
    return direct_image(observation.uvw, observation.stokes[stokes], weights, SIZE, SIZE, CELL)


@pytest.mark.parametrize(
    ("shape", "dialect"),
    [
        ({}, {"suffix": "--"}),
        ({}, {"suffix": "---SIN"}),
        ({}, {"order": ("COMPLEX", "STOKES", "FREQ")}),
        ({}, {"bitpix": -64}),
        ({}, {"scale": 0.25}),
        ({}, {"bitpix": 32, "scale": 2.0**-24}),
        ({"step": -3e7}, {}),
        ({"offsets": (0, 4e8, 1e8)}, {}),
        ({"offsets": (0, 4e8)}, {"if_name": ""}),
        ({"offsets": (0, 4e8)}, {"order": ("COMPLEX", "IF", "FREQ", "STOKES")}),
        ({"correlations": ("YY", "XX")}, {}),
    ],
    ids=str,
)
def test_dialects(image, tmp_path, shape, dialect):
    observation = Observation(**shape)
    result = image(observation.write(tmp_path / "in.uvfits", **dialect), *GRID)
    assert_close(result.dirty[0, 0], expected(observation))
    assert result.header["DATE-OBS"] == "2000-01-02T06:00:00"
    assert result.header["OBJECT"] == "it's a test"


@pytest.mark.parametrize(("width", "height"), [(17, 17), (31, 12), (1, 5)])
def test_odd_and_oblong_images(image, tmp_path, width, height):
    o = Observation()
    result = image(
        o.write(tmp_path / "in.uvfits"), "--size", f"{width}x{height}", "--cell", "0.5deg"
    )
    assert_close(
        result.dirty[0, 0],
        direct_image(o.uvw, o.stokes[0], o.pair_weights(), width, height, 1800 * ARCSEC),
    )
    assert (result.header["CRPIX1"], result.header["CRPIX2"]) == (width // 2 + 1, height // 2 + 1)


def test_more_than_255_antennas(image, tmp_path):
    observation = Observation()
    observation.baselines[:] = 65536 + 2048 * 32 + 288  # an autocorrelation in the short code
    observation.baselines[:7] = 65536 + 2048 * 300 + 300
    result = image(observation.write(tmp_path / "in.uvfits"), *GRID)
    assert (result.visibilities["autocorrelations"], result.visibilities["used"]) == (21, 159)


@pytest.mark.parametrize(
    ("correlations", "pairs"),
    [(("RR", "LL", "RL", "LR"), (0, 2, 2, 0)), (("XX", "YY", "XY", "YX"), (0, 0, 2, 2))],
)
def test_stokes_parameters(image, tmp_path, correlations, pairs):
    observation = Observation(correlations=correlations)
    observation.weights[:20, :, 2] *= -1
    path = observation.write(tmp_path / "in.uvfits")
    result = image(path, *GRID, "--stokes", "iquv")
    for stokes, first in enumerate(pairs):
        assert_close(
            result.dirty[stokes, 0],
            expected(observation, observation.pair_weights(first, first + 1), stokes),
        )
    alone = image(path, *GRID, "--stokes", "U", name="u")
    assert_close(alone.dirty[0], result.dirty[2])
    assert alone.header["CRVAL4"] == 3


def test_leaves_out_and_counts_bad_samples(image, tmp_path):
    observation = Observation()
    weights = observation.pair_weights()
    observation.data[0, 0, 0], observation.data[1, 1, 1] = np.nan, np.inf
    observation.weights[2, 2, 0], observation.weights[3, 0, 1] = np.nan, np.inf
    observation.seconds[4, 2] = np.nan
    observation.weights[5, 0, 0] *= -1
    observation.weights[6, 1, 1] = 0
    observation.baselines[7] = 256 * 3 + 3.01
    flagged_weight = weights[5, 0]
    weights[[0, 1, 2, 3, 5, 6], [0, 1, 2, 0, 0, 1]] = weights[[4, 7]] = 0
    path = observation.write(tmp_path / "in.uvfits")
    result = image(path, *GRID)
    assert list(result.visibilities.values()) == [168, 2, 7, 3, 0]
    assert_close(result.dirty[0, 0], expected(observation, weights))
    weights[5, 0] = flagged_weight
    assert_close(image(path, *GRID, "--ignore-flags").dirty[0, 0], expected(observation, weights))


@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_weights_of_any_scale(image, tmp_path, scale):
    observation = Observation()
    observation.weights *= scale
    result = image(observation.write(tmp_path / "in.uvfits"), *GRID)
    assert_close(result.dirty[0, 0], expected(observation))


def test_selects_windows_channels_and_uv_range(image, tmp_path):
    observation = Observation(channels=4, offsets=(0, 2e8, 5e8))
    path = observation.write(tmp_path / "in.uvfits")
    result = image(
        path,
        *GRID,
        "--windows",
        "0,2",
        "--channels",
        "1:2",
        "--min-uv",
        500,
        "--max-uv",
        "2klambda",
    )
    distance = np.hypot(observation.uvw[..., 0], observation.uvw[..., 1])
    chosen = np.isin(np.arange(12), [1, 2, 9, 10]) & (distance >= 500) & (distance <= 2000)
    assert (result.visibilities["used"], result.visibilities["outside_uv_range"]) == (
        chosen.sum(),
        240 - chosen.sum(),
    )
    assert_close(result.dirty[0, 0], expected(observation, observation.pair_weights() * chosen))


def test_several_sources_with_their_own_frequencies(image, tmp_path):
    observation = Observation(parameters={"SOURCE": np.tile([7, 3], 30)})
    columns = {"ID. NO.": [3, 7], "SOURCE": ["one", "two"], "RAEPO": [10, 20], "DECEPO": [5, 6]}
    path = observation.write(
        tmp_path / "in.uvfits", tables=[table("AIPS SU", columns | {"FREQOFF": [0, 1e8]})]
    )
    assert "first of 2 fields" in image(path, *GRID).stderr
    result = image(path, *GRID, "--field", "TWO")
    observation.frequencies += 1e8
    assert_close(
        result.dirty[0, 0],
        expected(observation, observation.pair_weights() * np.tile([1, 0], 30)[:, None]),
    )
    assert [result.header["CRVAL1"], result.header["CRVAL2"]] == pytest.approx([20, 6])


@pytest.mark.parametrize("robust", [None, -1, 0.5])
def test_uniform_and_briggs_weights_with_a_taper(image, tmp_path, robust):
    observation = Observation(rows=200)
    weights, uv = observation.pair_weights(), observation.uvw[..., :2]
    cells = np.rint(uv * SIZE * CELL).astype(int) + SIZE
    density = np.zeros((2 * SIZE + 1, 2 * SIZE + 1))
    for side in (cells, 2 * SIZE - cells):
        np.add.at(density, (side[..., 0], side[..., 1]), weights)
    local = density[cells[..., 0], cells[..., 1]]
    if robust is None:
        weights = weights / local
    else:
        weights = weights / (
            1 + local * (5 * 10.0**-robust) ** 2 * density.sum() / (density**2).sum()
        )
    weights *= np.exp(-((np.pi * 50 * ARCSEC) ** 2) * (uv**2).sum(-1) / (4 * np.log(2)))
    options = ["--weight", "uniform"] if robust is None else ["--robust", robust]
    result = image(
        observation.write(tmp_path / "in.uvfits"), *GRID, *options, "--taper", "50arcsec"
    )
    assert_close(result.dirty[0, 0], expected(observation, weights))


def test_a_cube_rises_in_frequency_and_blanks_an_empty_plane(image, tmp_path):
    observation = Observation(channels=4, step=-2e7)
    observation.weights[:] = np.array([1, -1, 1, 1])[:, None]
    path = observation.write(tmp_path / "in.uvfits")
    cube = image(path, *GRID, "--cube", "--niter", 5)
    assert np.isnan(cube.restored[0, 2]).all() and "1 of the 4 planes" in cube.stderr
    for band in (0, 1, 3):
        assert_close(
            cube.dirty[0, band],
            expected(observation, observation.pair_weights() * (np.arange(4) == 3 - band)),
        )
    assert cube.wcs.spectral.wcs_pix2world(np.arange(4), 0)[0] == pytest.approx(
        observation.frequencies[::-1]
    )
    beams = fits.getdata(tmp_path / "out-dirty.fits", "BEAMS")["BMAJ"]
    assert beams[0] / beams[3] == pytest.approx(1 / 0.94, rel=0.01)
    halves = image(path, *GRID, "--bands", 2, name="halves")
    assert_close(
        halves.dirty[0, 0], expected(observation, observation.pair_weights() * (np.arange(4) >= 2))
    )


def test_predicts_each_plane_of_an_uneven_cube(wavekern, image, tmp_path):
    observation = Observation(channels=1, offsets=(0, 1e8, 7e8))
    observation.weights[3] *= -1
    path = observation.write(tmp_path / "in.uvfits")
    before = path.read_bytes()
    model = image(path, *GRID, "--cube", "--stokes", "IQUV", "--niter", 10).model
    assert list(fits.getdata(tmp_path / "out-model.fits", "BANDS")["FREQ"]) == list(
        observation.frequencies
    )
    wavekern("predict", path, "--model", tmp_path / "out-model.fits", "-o", tmp_path / "new.uvfits")
    stored = fits.getdata(tmp_path / "new.uvfits").data.reshape(60, 3, 4, 3)
    for band in range(3):
        i, q, u, v = np.tensordot(
            model[:, band], fringes(observation.uvw[:, band], SIZE, SIZE, CELL)
        )
        want = np.stack([i + v, i - v, q + 1j * u, q - 1j * u], -1)
        assert_close(stored[:, band, :, 0] + 1j * stored[:, band, :, 1], want, 2e-4)
    assert (stored[..., 2] == observation.weights).all() and path.read_bytes() == before


def write_model(path, pixels, **changes):
    cards = {
        "CTYPE1": "RA---SIN",
        "CRVAL1": 30.0,
        "CRPIX1": 3.0,
        "CDELT1": -0.1,
        "BUNIT": "JY/PIXEL",
    }
    cards |= {"CTYPE2": "DEC--SIN", "CRVAL2": -20.0, "CRPIX2": -1.5, "CDELT2": 0.2}
    fits.writeto(path, pixels, fits.Header(cards | changes), overwrite=True)
    return path


def test_predicts_from_a_shifted_model_with_oblong_pixels(wavekern, tmp_path):
    observation = Observation()
    pixels = np.zeros((8, 9))
    pixels[5, 7], pixels[0, 0] = 2, np.nan
    model = write_model(tmp_path / "model.fits", pixels)
    wavekern(
        "predict",
        observation.write(tmp_path / "in.uvfits"),
        "--model",
        model,
        "-o",
        tmp_path / "new.uvfits",
        "--accuracy",
        1e-7,
    )
    east, north = np.radians([-0.1 * 5, 0.2 * 7.5])
    want = 2 * np.exp(
        2j * np.pi * observation.uvw @ [east, north, np.sqrt(1 - east**2 - north**2) - 1]
    )
    stored = fits.getdata(tmp_path / "new.uvfits").data.reshape(60, 3, 4, 3)
    assert_close(stored[..., 0, 0] + 1j * stored[..., 0, 1], want, 1e-6)
    assert not stored[..., 2:, :2].any()


@pytest.mark.parametrize(("bitpix", "scale"), [(-32, 1.0), (-32, 0.25), (-64, 1.0)])
def test_threads_predict_all_rows_and_change_nothing_else(wavekern, tmp_path, bitpix, scale):
    rows, sources = 5000, 1 + (np.arange(5000) % 700 > 600)
    observation = Observation(rows, offsets=(0, 1e8), parameters={"SOURCE": sources})
    listed = table("AIPS SU", {"ID. NO.": [1, 2], "RAEPO": [30, 50], "DECEPO": [-20, 0]})
    path = observation.write(tmp_path / "in.uvfits", bitpix=bitpix, scale=scale, tables=[listed])
    model = write_model(tmp_path / "model.fits", np.full((1, 1), 2.0), CRPIX1=2.0, CRPIX2=1.0)
    wavekern("predict", path, "--model", model, "-o", tmp_path / "new.uvfits", "--threads", 3)
    before, after = (np.fromfile(tmp_path / f"{name}.uvfits", "u1") for name in ("in", "new"))
    start, size = len(fits.getheader(path).tostring()), -bitpix // 8
    old, new = (
        np.ndarray((rows, 7 + 72), f">f{size}", content, start)[:, 7:].reshape(rows, 6, 4, 3)
        for content in (before, after)
    )
    east = np.radians(0.1)
    want = 2 * np.exp(2j * np.pi * observation.uvw @ [east, 0, np.sqrt(1 - east**2) - 1])
    want = (want * (sources == 1)[:, None])[..., None] * [1, 1, 0, 0]
    assert_close(scale * (new[..., 0] + 1j * new[..., 1]), want, 2e-4)
    new[..., :2] = old[..., :2]
    assert np.array_equal(before, after)


def test_a_write_that_fails_in_any_thread_is_reported(wavekern, tmp_path):
    path = Observation(rows=9000).write(tmp_path / "in.uvfits")
    os.truncate(path, len(fits.getheader(path).tostring()) + 9000 * 42 * 4)  # rows end the file
    model = write_model(tmp_path / "model.fits", np.ones((4, 4)))
    short = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (200000, 200000))
    command = ("predict", path, "--model", model, "-o", tmp_path / "new.uvfits", "--threads", 3)
    assert "cannot write the visibilities" in wavekern(*command, status=1, preexec_fn=short).stderr
    assert set(tmp_path.iterdir()) == {path, model}


def test_a_model_may_have_stokes_before_frequency(wavekern, image, tmp_path):
    path = Observation().write(tmp_path / "in.uvfits")
    image(path, *GRID, "--cube", "--stokes", "IQ", "--niter", 3)
    pixels, header = fits.getdata(tmp_path / "out-model.fits", header=True)
    for key in ("CTYPE", "CRVAL", "CRPIX", "CDELT", "CUNIT"):
        header[key + "3"], header[key + "4"] = header.get(key + "4", ""), header.get(key + "3", "")
    fits.writeto(tmp_path / "casa-model.fits", pixels.swapaxes(0, 1), header)
    for name in ("out", "casa"):
        wavekern("predict", path, "--model", tmp_path / f"{name}-model.fits", "-o", tmp_path / name)
    assert (tmp_path / "out").read_bytes() == (tmp_path / "casa").read_bytes() != path.read_bytes()


def test_misleading_output_names(image, refused, tmp_path):
    path = Observation().write(tmp_path / "in.uvfits")
    assert "folder" in refused("image", path, "-o", f"{tmp_path}/", status=2)
    image(path, *GRID, "--niter", 1)
    options = ("--model", tmp_path / "out-model.fits", "-o", tmp_path / "model.ms")
    assert "UVFITS" in refused("predict", path, *options, status=2)


def test_predict_refuses_what_would_be_wrong(refused, tmp_path):
    path, model = Observation().write(tmp_path / "in.uvfits"), tmp_path / "model.fits"
    for change, words in [
        ({"BUNIT": "Jy/beam"}, "Jy/pixel"),
        ({"CRVAL1": 31.0}, "phase centre of no field"),
        ({"CROTA2": 5.0}, "rotation"),
    ]:
        write_model(model, np.ones((4, 4)), **change)
        assert words in refused("predict", path, "--model", model, "-o", tmp_path / "new.uvfits")
    write_model(model, np.ones((4, 4)))
    for output in (path, model):
        assert "is the input" in refused("predict", path, "--model", model, "-o", output, status=2)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("GCOUNT", 10**12, "cut short"),
        ("NAXIS4", 10**9, "NAXIS4"),
        ("NAXIS2", 1, "COMPLEX"),
        ("PTYPE1", "'XX'", "no UU"),
        ("CRVAL4", -1e9, "positive frequency"),
        ("CRVAL7", 95, "phase centre"),
        ("TFIELDS", 10**8, "no usable TFIELDS"),
        ("TFIELDS", "+   2", "no usable TFIELDS"),
        ("TFIELDS", "2x", "no usable TFIELDS"),
        ("PSCAL1", "'big'", "scale"),
    ],
)
def test_damaged_headers(refused, tmp_path, key, value, words):
    path = Observation(offsets=(0, 1e8)).write(tmp_path / "in.uvfits")
    content = path.read_bytes()
    at = content.index(f"{key:8}=".encode())
    path.write_bytes(content[:at] + f"{key:8}= {value:>20}".ljust(80).encode() + content[at + 80 :])
    assert words in refused("image", path, "-o", tmp_path / "out")


@pytest.mark.parametrize(
    "card",
    [
        "TFIELDS =                    2   a comment with no slash",
        "TFIELDS =                    2 \t/ after a tab",
        "TFIELDS =2",
        "TFIELDS = 2".ljust(80, "\0"),
    ],
)
def test_table_headers_that_bend_the_standard(image, tmp_path, card):
    observation = Observation(offsets=(0, 1e8))
    path = observation.write(tmp_path / "in.uvfits")
    content = path.read_bytes()
    at = content.index(card[:9].encode())
    path.write_bytes(content[:at] + card.ljust(80).encode() + content[at + 80 :])
    assert_close(image(path, *GRID).dirty[0, 0], expected(observation))


def test_a_taper_justifies_a_coarse_cell(image, refused, tmp_path):
    observation = Observation()
    observation.seconds[0] *= 1e6
    path = observation.write(tmp_path / "in.uvfits")
    options = ("--size", 512, "--cell", "20arcsec", "--taper")
    assert "too coarse" in refused("image", path, *options, "1mas", "-o", tmp_path / "a", status=2)
    result = image(path, *options, "1arcmin")
    near = image(path, *options, "1arcmin", "--max-uv", "100klambda", name="near")
    assert_close(result.dirty, near.dirty)
    assert "undersamples" not in result.stderr


@pytest.mark.parametrize("rows", [10**6, 10**14])
def test_a_table_that_claims_more_rows_than_the_file_holds(refused, tmp_path, rows):
    path = Observation(offsets=(0, 1e8)).write(tmp_path / "in.uvfits")
    content = path.read_bytes()
    at = content.index(b"NAXIS2  =", content.index(b"XTENSION")) + 10
    path.write_bytes(content[:at] + b"%20d" % rows + content[at + 20 :])
    assert f"AIPS FQ table claims {rows} rows" in refused("info", path)


def test_a_file_that_loses_its_last_bytes_is_not_kept(wavekern, tmp_path):
    path = Observation().write(tmp_path / "in.uvfits")
    command = ("image", path, "--size", 64, "--no-preview", "-o")
    wavekern(*command, tmp_path / "whole")
    limit = (tmp_path / "whole-dirty.fits").stat().st_size - 1
    short = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit))
    assert "disk" in wavekern(*command, tmp_path / "out", status=1, preexec_fn=short).stderr
    assert not list(tmp_path.glob("out*"))


def test_files_of_other_kinds(refused, tmp_path):
    path = tmp_path / "in.uvfits"
    assert "No such file" in refused("image", path, "-o", tmp_path / "out")
    path.write_text("hello")
    assert "neither a UVFITS" in refused("image", path, "-o", tmp_path / "out")
    write_model(path, np.ones((4, 4)))
    assert "no random groups" in refused("info", path)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--cell 2", 2, "not an angle"),
        ("--cell 0mas", 2, "above zero"),
        ("--size 3.5", 2, "--size"),
        ("--size 999999999999", 2, "width"),
        ("--size 100000", 1, "images need"),
        ("--size 131072 --memory 1e9TB --cube --stokes IQUV", 1, "images need"),
        ("--size 4096 --cell 1deg", 2, "too coarse"),
        ("--niter 1e12", 2, "iterations"),
        ("--channels 3", 2, "from 0 to 2"),
        ("--windows 2-1", 2, "not a list"),
        ("--field 4", 2, "0 (it's a test)"),
        ("--column MODEL_DATA", 2, "no column"),
        ("--stokes IV", 2, "consecutive"),
        ("--bands 4", 2, "3 channels"),
        ("--accuracy nan", 2, "accuracy"),
        ("--weight uniform --robust 0", 2, "briggs"),
        ("--niter 5 --gain 0", 2, "gain"),
        ("--min-uv 1Glambda", 1, "180 outside the uv range"),
        ("--taper 90deg", 1, "taper"),
        ("-o missing/out", 1, "cannot write"),
    ],
)
def test_bad_options(refused, tmp_path, options, status, words):
    path = Observation().write(tmp_path / "in.uvfits")
    assert words in refused("image", path, "-o", tmp_path / "out", *options.split(), status=status)


def test_simulates_more_than_255_antennas(wavekern, tmp_path):
    path = tmp_path / "[large] array.uvfits"
    wavekern("simulate", "-o", path, "--antennas", 260, "--times", 1, "--channels", 1)
    info = json.loads(wavekern("info", path, "--json").stdout)
    assert (info["antennas"], info["rows"], info["autocorrelation_rows"]) == (260, 33670, 0)
    with fits.open(path) as units:
        units.verify("exception")
        assert len(units["AIPS AN"].data) == 260
