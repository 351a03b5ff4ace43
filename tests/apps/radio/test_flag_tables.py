"""The AIPS FG table, against a loop over its rules."""

import numpy as np
import pytest
from radio_reference import ARCSEC, Observation, assert_close, direct_image, flag_table, table

GRID = ("--size", 16, "--cell", "20arcsec")
WINDOWS, CHANNELS = 2, 3


def observe(correlations=("RR", "LL", "RL", "LR"), **options):
    """Six antennas in two subarrays, in no order of time."""
    o = Observation(rows=200, offsets=(0, 1e8), correlations=correlations, **options)
    rng = np.random.default_rng(2)
    o.antennas = np.array([rng.permutation(6)[:2] + 1 for _ in range(o.rows)])
    o.subarrays = rng.integers(1, 3, o.rows)
    o.baselines = o.antennas @ [256, 1] + 0.01 * (o.subarrays - 1)
    o.days = rng.integers(0, 20, o.rows) / 21
    return o


def flags_by_rule(o, rules):
    flags = np.zeros((o.rows, WINDOWS, CHANNELS, 4), bool)
    for rule in rules:
        start, end = rule.get("TIME RANGE", (0, 9))
        rows = (start <= 1 + o.days) & (1 + o.days <= end)
        rows &= o.subarrays == (rule.get("SUBARRAY") or o.subarrays)
        for antenna in filter(None, rule.get("ANTS", ())):
            rows &= (o.antennas == antenna).any(1)
        (w0, w1), (c0, c1) = rule.get("IFS", (1, 0)), rule.get("CHANS", (1, 0))
        products = np.array(rule.get("PFLAGS", (1, 1, 1, 1)), bool)
        flags[rows, w0 - 1 : w1 or None, c0 - 1 : c1 or None] |= products
    return flags.reshape(o.rows, -1, 4)


def check(result, o, flagged, stokes=0, pair=(0, 1)):
    assert 0 < result.visibilities["flagged"] == flagged.sum() < flagged.size
    weights = o.pair_weights(*pair) * ~flagged
    want = direct_image(o.uvw, o.stokes[stokes], weights, 16, 16, 20 * ARCSEC)
    assert_close(result.dirty[0, 0], want)


@pytest.mark.parametrize("count", [1, 2, 7, 150])
def test_random_rules(image, tmp_path, count):
    o, rng = observe(), np.random.default_rng(count)
    rules = [{"ANTS": (3, 0), "CHANS": (2, 2)}] + [
        {
            "ANTS": rng.permutation([0, 0, 1, 2, 3, 4, 5, 6])[:2],
            "SUBARRAY": rng.integers(3),
            "TIME RANGE": 1 + (rng.integers(20) + np.array([0, rng.integers(4)])) / 21,
            "IFS": [(1, 0), (1, 1), (2, 2), (2, 9)][rng.integers(4)],
            "CHANS": [(1, 0), (1, 2), (3, 3), (2, 0)][rng.integers(4)],
            "PFLAGS": rng.integers(2, size=4),
        }
        for _ in range(count - 1)
    ]
    path, flags = (
        o.write(tmp_path / "in.uvfits", tables=[flag_table(rules)]),
        flags_by_rule(o, rules),
    )
    check(image(path, *GRID), o, flags[..., :2].any(-1))
    check(image(path, *GRID, "--stokes", "Q"), o, flags[..., 2:].any(-1), 1, (2, 3))
    assert image(path, *GRID, "--ignore-flags").visibilities["flagged"] == 0


def test_the_highest_version_counts(image, tmp_path):
    o = observe(("YY", "XX"))
    rules = {version: [{"ANTS": (version, 0)}] for version in (1, 3, 2)}
    path = o.write(tmp_path / "in.uvfits", tables=[flag_table(r, v) for v, r in rules.items()])
    check(image(path, *GRID), o, flags_by_rule(o, rules[3]).any(-1))


def test_a_rule_keeps_to_its_source_and_setup(image, tmp_path):
    o = observe(parameters={"SOURCE": 7, "FREQSEL": 1})
    source = table("AIPS SU", {"ID. NO.": [7], "RAEPO": [30], "DECEPO": [-20]})
    rules = [{"SOURCE": 7, "FREQ ID": 1, "ANTS": (2, 5)}, {"SOURCE": 1}, {"FREQ ID": 2}]
    path = o.write(tmp_path / "in.uvfits", tables=[source, flag_table(rules)])
    check(image(path, *GRID), o, flags_by_rule(o, rules[:1]).any(-1))


def test_a_table_that_is_cut_short_is_refused(refused, tmp_path):
    path = Observation().write(tmp_path / "in.uvfits", tables=[flag_table([{"SOURCE": 9}] * 99)])
    path.write_bytes(path.read_bytes()[:-2880])
    assert "AIPS FG" in refused("image", path, "-o", tmp_path / "out")
