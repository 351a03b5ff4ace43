import numpy as np
import pytest
from seismic_files import line, su


def read_picks(path):
    return np.genfromtxt(path, delimiter=",", names=True)


def rms_error(picks, truth):
    """In per cent, at the true events of the picked cdps."""
    errors = []
    for cdp in np.unique(picks["cdp"]):
        ours, true = picks[picks["cdp"] == cdp], truth[truth["cdp"] == cdp]
        errors += [*np.interp(true["time"], ours["time"], ours["velocity"]) / true["velocity"] - 1]
    return 100 * np.sqrt(np.mean(np.square(errors)))


@pytest.fixture(scope="module")
def simulated(wavekern, tmp_path_factory):
    folder = tmp_path_factory.mktemp("line")
    options = ("--cdps", 40, "--multiples", "--seed", 5, "--truth", folder / "truth.csv")
    wavekern("simulate", *options, "-o", folder / "line.su")
    return folder / "line.su", folder / "truth.csv"


def test_picks_match_the_truth_on_any_threads_and_through_a_pipe(wavekern, simulated, tmp_path):
    path, truth = simulated
    wavekern("pick", path, "--threads", 1, "-o", tmp_path / "picks.csv")
    picks = read_picks(tmp_path / "picks.csv")
    assert picks.dtype.names == ("cdp", "time", "velocity", "confidence")
    assert len(np.unique(picks["cdp"])) == 40
    assert rms_error(picks, read_picks(truth)) < 0.2
    piped = wavekern("pick", "-", "--threads", 2, input=path.read_bytes())
    assert piped.stdout == (tmp_path / "picks.csv").read_bytes()


def test_every_nth_supergather_with_a_guide(wavekern, simulated, tmp_path):
    path, truth = simulated
    options = ("--every", 10, "--supergather", 3, "--guide", truth)
    wavekern("pick", path, *options, "-o", tmp_path / "picks.csv")
    picks = read_picks(tmp_path / "picks.csv")
    assert len(np.unique(picks["cdp"])) == 4
    assert rms_error(picks, read_picks(truth)) < 0.3


def test_a_limit_that_binds_is_reported(wavekern, simulated):
    assert "try --vmax" in wavekern("pick", simulated[0], "--cdp", 1, "--vmax", 2000).stderr


def test_noise_is_refused(bench):
    data, fields = line()
    noise = np.random.default_rng(1).normal(size=data.shape)
    assert "shows a reflection" in bench.refusal("pick", su(noise, **fields))


@pytest.mark.parametrize(
    ("name", "times", "velocities"),
    [
        ("real/cdp700.su", [0.9, 1.1, 1.5], [3200, 3500, 4100]),
        ("real/cdp601to610.su", [0.7, 2, 3], [1630, 1970, 2200]),
        ("synthetic/syn_cmp_mult.su", [1, 2.1], [1500, 2900]),
    ],
)
def test_real_gathers_follow_their_spectra(wavekern, data, tmp_path, name, times, velocities):
    """The velocities are model-picked from the peaks of the stored spectra."""
    wavekern("pick", data / "seismic" / name, "-o", tmp_path / "picks.csv")
    picks = read_picks(tmp_path / "picks.csv")
    for cdp in np.unique(picks["cdp"]):
        ours = picks[picks["cdp"] == cdp]
        assert np.interp(times, ours["time"], ours["velocity"]) == pytest.approx(velocities, 0.06)
