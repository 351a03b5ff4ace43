"""Absurd headers and options are refused at once, and options behave alike in all subcommands."""

import resource

import numpy as np
import pytest
from seismic_files import line, segy, su

DATA, FIELDS = line()
LINE = su(DATA, **FIELDS)
REVISION_2 = {3501: ("B", 2)}
COMMANDS = {
    "velan": (),
    "pick": (),
    "nmo": ("--velocity", 2000),
    "stack": ("--velocity", 2000),
    "crs": ("--velocity", 2000, "--cdp-spacing", 25),
    "velocity": ("--velocity", 2000),
}


@pytest.fixture
def refused(wavekern, build, tmp_path):
    """The message of a run that must fail within a second of CPU time and 1 GB, leaving nothing."""
    is_sanitized = b"libasan" in (build / "bin/wavekern").read_bytes()

    def confine():
        resource.setrlimit(resource.RLIMIT_CPU, (1, 1))
        if not is_sanitized:  # which reserves terabytes
            resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    def run(command, *options, raw=LINE, status=2):
        output = tmp_path / ("out.csv" if command == "pick" else "out.npy")
        arguments = (*COMMANDS.get(command, ()), "-o", output, "--threads", 1, *options)
        done = wavekern(command, *arguments, input=raw, status=status, preexec_fn=confine)
        assert not any(tmp_path.iterdir())
        return done.stderr

    return run


@pytest.mark.parametrize(
    "words",
    [
        "velan --nv 2e9",
        "velan --nv -1",
        "velan --dv 0.001",
        "velan --dv 0",
        "velan --vmax nan",
        "velan --vmin -1500",
        "velan --neta 1000",
        "velan --neta 60",
        "velan --window 200000",
        "velan --step 0",
        "velan --power inf",
        "velan --supergather 99999",
        "pick --guide 1e300",
        "pick --smooth 1e9",
        "pick --vmax 1e300",
        "nmo --mute-taper -1",
        "nmo --stretch-mute 1",
        "nmo --every 2",
        "stack --dt 1e-300",
        "stack --bin-size 1e-300",
        "stack --agc 500",
        "stack --agc 5km",
        "stack --samples 1e9",
        "stack --cdp 3:1",
        "stack --mute 0:nan",
        "stack --fold-power 1e9",
        "crs --window 99999",
        "crs --aperture 1e300",
        "crs --min-radius 0",
        "velocity --velocity -1",
        "simulate --samples 4e6 --cdps 1e6",
        "simulate --frequency 0",
        "suvelan nv=1e12",
        "suvelan dtratio=nan",
    ],
)
def test_an_absurd_option_is_named(refused, words):
    command, option, *rest = words.split()
    assert option.split("=")[0] in refused(command, option, *rest)


def test_options_that_are_absurd_for_this_file(refused):
    long = su(np.ones((3, 3000)), cdp=1, offset=[1, 2, 3])
    assert "limit is 512 MiB" in refused("velan", "--nv", 1e5, "--step", 1, raw=long)
    assert "1000 steps" in refused("suvelan", "nsmooth=200000", "dtratio=1", raw=long)
    assert "500 cdps" in refused("crs", "--aperture", 1e6)
    assert "no inlines" in refused("stack", "--inline", 7, status=1)
    assert "Is a directory" in refused("suvelan", "par=/", status=1)


@pytest.mark.parametrize(
    ("binary", "cause"),
    [
        ({3269: ("I", 2**32 - 1)}, "limit"),
        ({3269: ("I", 2**22)}, "truncated"),
        ({3505: ("h", 32767)}, "truncated"),
        ({3507: ("H", 65535)}, "limit"),
        ({3513: ("Q", 2**63)}, "truncated"),
        ({3521: ("Q", 2**62)}, "ahead"),
        ({3529: ("i", 2**31 - 1)}, "truncated"),
    ],
)
def test_an_absurd_header_is_refused(refused, binary, cause):
    raw = segy(DATA, binary={**REVISION_2, **binary}, ns=0, **FIELDS)
    assert cause in refused("stack", raw=raw, status=1)


def test_traces_too_long_for_analysis_are_refused(refused):
    binary = {**REVISION_2, 3269: ("I", 300000)}
    raw = segy(np.ones((4, 300000)), binary=binary, ns=0, cdp=1, offset=[1, 2, 3, 4])
    for command in COMMANDS:
        assert "limit is 262144" in refused(command, raw=raw)


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unfit_output_is_refused_before_the_input_is_read(refused, tmp_path, command):
    name = "out.csv" if command == "pick" else "out.su"
    assert "cannot write" in refused(command, "-o", tmp_path / "absent" / name, raw=b"", status=1)
    if command not in ("pick", "nmo"):
        assert ".png" in refused(command, "-o", tmp_path / "out.jpg", raw=b"")


@pytest.mark.parametrize(
    ("command", "plain", "with_units"),
    [
        ("velan", "--vmin 1500 --dv 500", "--vmin 1.5km/s --dv 500m/s"),
        ("stack", "--velocity 2500 --agc 0.25", "--velocity 2.5km/s --agc 250ms"),
        ("stack", "--mute 0:0.125,500:0.5 --cdp 2:3", "--mute 0:125ms,0.5km:500ms --cdp 2-3"),
        ("crs", "--aperture 62.5 --dt 0.004", "--aperture 0.0625km --dt 4ms"),
    ],
)
def test_values_may_carry_units(bench, command, plain, with_units):
    want, got = (
        bench.run(command, LINE, *COMMANDS[command], *options.split())
        for options in (plain, with_units)
    )
    assert got == want != bench.run(command, LINE, *COMMANDS[command])


def test_picks_that_no_rock_has_are_doubted(bench):
    bench.run("pick", su(DATA, cdp=FIELDS["cdp"], offset=5 * FIELDS["offset"]))
    assert "--unit ft" in bench.stderr
