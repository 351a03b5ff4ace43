import numpy as np
import pytest
from PIL import Image
from seismic_files import line, su

SHAPE = ("--model", "structure", "--cdps", 90, "--fold", 24, "--samples", 800)


@pytest.fixture(scope="module")
def folder(wavekern, tmp_path_factory):
    """A noisy line over two dipping planes and a dome, and its CRS sections."""
    made = tmp_path_factory.mktemp("crs")
    wavekern(
        "simulate", *SHAPE, "--noise", 0.5, "--truth", made / "truth.csv", "-o", made / "in.su"
    )
    wavekern("crs", made / "in.su", "-o", made / "crs.npy")
    return made


def at_events(folder, name):
    truth = np.genfromtxt(folder / "truth.csv", delimiter=",", names=True)
    section = np.load(folder / name)
    return truth, section[truth["cdp"].astype(int) - 1, np.rint(truth["time"] / 0.004).astype(int)]


def test_angles_are_within_a_degree(folder):
    truth, angles = at_events(folder, "crs-angle.npy")
    inner = (truth["cdp"] > 6) & (truth["cdp"] < 85)
    assert np.abs(angles - truth["angle"])[inner].max() < 1


def test_curvatures_and_coherence(folder):
    truth, curvatures = at_events(folder, "crs-kn.npy")
    assert np.median(np.abs(curvatures - truth["curvature"])) < 3e-5
    assert np.median(np.abs(at_events(folder, "crs-knip.npy")[1] * 1000 * truth["time"] - 1)) < 0.05
    assert at_events(folder, "crs-coherence.npy")[1].min() > 0.25


def test_signal_to_noise_ratio_doubles(wavekern, folder):
    wavekern(
        "stack", folder / "in.su", "--velocity", folder / "truth.csv", "-o", folder / "cmp.npy"
    )
    ratios = []
    for name in ("crs.npy", "cmp.npy"):
        signal = np.abs(at_events(folder, name)[1]).mean()
        ratios += [signal / np.load(folder / name)[:, 400:550].std()]
    assert ratios[0] > 2 * ratios[1]


def test_a_line_without_coordinates_needs_its_spacing(bench):
    data, fields = line(cdps=5)
    raw = su(data, **fields)
    assert "--cdp-spacing" in bench.refusal("crs", raw, "--velocity", 2000)
    piped = bench.array("crs", raw, "--velocity", 2000, "--cdp-spacing", 25, pipe=True)
    assert np.array_equal(piped, bench.array("crs", raw, "--velocity", 2000, "--stack-only"))


def test_early_curvatures_leave_colours_for_the_rest(bench):
    data, fields = line(cdps=5)
    options = ("--velocity", 2000, "--cdp-spacing", 25, "-o", bench.folder / "crs.png")
    bench.run("crs", su(data, **fields), *options)
    grey = np.asarray(Image.open(bench.folder / "crs-knip.png").convert("L"), float)[:, 600]
    assert grey[230:270].mean() > grey[700:780].mean() + 50


def test_an_attribute_never_overwrites_the_input(wavekern, folder):
    (folder / "x-angle.su").symlink_to(folder / "in.su")
    wavekern("crs", folder / "x-angle.su", "-o", folder / "x.su", status=2)
    assert not (folder / "x.su").exists()


@pytest.mark.parametrize("extension", ["su", "png"])
@pytest.mark.parametrize("name", ["crs", "crs-angle", "crs-knip"])
def test_sections_appear_together_or_not_at_all(bench, name, extension):
    data, fields = line()
    full = bench.folder / f"{name}.{extension}"
    full.symlink_to("/dev/full")
    options = ("--velocity", 2000, "--cdp-spacing", 25, "-o", bench.folder / f"crs.{extension}")
    bench.run("crs", su(data, **fields), *options, pipe=True, status=1)
    assert "No space left" in bench.stderr
    assert [*bench.folder.iterdir()] == [full]
