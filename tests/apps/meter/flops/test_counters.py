"""The counters method from end to end, on injected readings. test_events.c has the arithmetic."""

import errno
import json
import re
from pathlib import Path

import pytest


@pytest.fixture
def with_readings(wavemeter, compiled):
    library = compiled("fake_counters.c", "-shared", "-fPIC", "-ldl")

    def run(readings, *arguments, **options):
        env = {
            "LD_PRELOAD": str(library),
            "ASAN_OPTIONS": "verify_asan_link_order=0",
            "FAKE_READINGS": " ".join(",".join(map(str, reading)) for reading in readings),
        }
        return wavemeter("flops", "--json", "-", *arguments, env=env, **options)

    return run


@pytest.fixture
def honest(with_readings):
    """Gives the readings that this processor's events would have for so many scalar FLOPs."""
    done = with_readings([], "--method", "counters", "true", status=1)
    known = re.search(r"a loop of (\d+) f32 and (\d+) f64", done.stderr)
    if not known:
        pytest.skip(done.stderr)
    events = [int(code, 16) for code in re.findall(r"event (\w+) self", done.stderr)]

    def readings(f32, f64, enabled=100, running=100):
        counts = {0x02C7: f32, 0x01C7: f64, 0x02C8: f32, 0x01C8: f64, 0x4F03: f32, 0x8F03: f64}
        counts |= {0x1F03: f32 + f64, 0xF003: f64, 0x0F03: f32 if 0xF003 in events else f32 + f64}
        return [(counts.get(code, 0) * running // enabled, enabled, running) for code in events]

    readings.of_known_loop = readings(int(known[1]), int(known[2]))
    return readings


def test_what_counters_cannot_tell_is_null(with_readings, honest):
    readings = honest.of_known_loop + honest(3000, 500)
    done = with_readings(readings, "--method", "Counters", "sh", "-c", "exit 4", status=4)
    report = json.loads(done.stdout)
    assert done.stderr.count(" child\n") == len(honest.of_known_loop)
    assert (report["method"], report["flops"]["total"]) == ("counters", 3500)
    assert (report["flops"]["f32"], report["flops"]["f64"]) in [(3000, 500), (None, None)]
    unknown = [report["flops"][key] for key in ["active", "fused", "masked", "f80"]]
    unknown += [report[key] for key in ["functions", "libraries", "threads", "regions"]]
    assert set(unknown) | set(report["bytes"].values()) == {None}
    assert report["rate"]["lower_bound"] is False
    assert report["warnings"] == []


def test_multiplexed_counts_are_scaled_and_called_estimates(with_readings, honest):
    done = with_readings(
        honest.of_known_loop + honest(4000, 0, 100, 25), "--method=counters", "true"
    )
    assert json.loads(done.stdout)["flops"]["total"] == 4000
    assert "estimates" in done.stderr


def test_events_that_never_ran_give_no_number(with_readings, honest):
    done = with_readings(
        honest.of_known_loop + honest(4000, 0, 100, 0), "--method=counters", "true"
    )
    report = json.loads(done.stdout)
    assert (report["flops"]["total"], report["complete"]) == (None, False)


def test_counters_that_fail_the_known_loop_are_not_used(with_readings, honest, tmp_path):
    halved = [(value // 2, *times) for value, *times in honest.of_known_loop]
    done = with_readings(halved, "--method", "counters", "touch", tmp_path / "ran", status=1)
    assert "cannot be trusted" in done.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("error", "words"), [(errno.EACCES, "denied"), (errno.ENOENT, "offers no")]
)
def test_missing_counters_are_explained(with_readings, honest, error, words):
    for before in [[], honest.of_known_loop]:
        done = with_readings([*before, (-error, 0, 0)], "--method", "counters", "true", status=1)
        assert words in done.stderr


def test_a_program_that_cannot_be_translated_goes_to_the_counters(with_readings, honest, tmp_path):
    # The kernel ignores the byte that gives the class, but the translator does not.
    program = tmp_path / "odd"
    program.write_bytes(b"\x7fELF\x01" + Path("/bin/true").read_bytes()[5:])
    program.chmod(0o755)
    done = with_readings([(-errno.ENOENT, 0, 0)], program, status=1)
    assert "odd cannot be translated: it is not an x86-64 program, and this machine" in done.stderr
    done = with_readings(honest.of_known_loop + honest(0, 10), program)
    assert json.loads(done.stdout)["method"] == "counters"
    assert "cannot be translated" in done.stderr
