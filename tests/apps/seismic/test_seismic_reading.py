"""Layouts, sample formats and misleading headers."""

import json
import struct

import numpy as np
import pytest
from seismic_files import line, segy, su

DATA = np.arange(-60, 60, dtype="f4").reshape(4, 30)
REVISION_2 = {3501: ("B", 2)}


def info(bench, raw, *options, pipe=False):
    return json.loads(bench.run("info", raw, "--json", *options, pipe=pipe))


def assert_holds(report, data, dt=0.004):
    assert (report["traces"], report["samples"]) == data.shape
    assert report["dt"] == pytest.approx(dt)
    assert report["sum"] == pytest.approx(data.sum(dtype="f8"))
    assert report["sum_abs"] == pytest.approx(abs(data).sum(dtype="f8"))


def test_public_files_give_their_known_values(bench, data, pipe):
    for name, want in json.loads((data / "seismic/expected.json").read_text())["files"].items():
        raw = (data / "seismic" / name).read_bytes()
        options = ["--allow-truncated"] * bool(want["trailing_bytes"])
        got = info(bench, raw, *options, pipe=pipe)
        for key in ("container", "endian", "format", "traces", "samples", "extra_trace_headers"):
            assert got[key] == want[key], (name, key)
        for key in ("sum", "sum_abs"):
            assert abs(got[key] - want[key]) <= 1e-7 * want["sum_abs"], (name, key)
        stated = max(want["dt_us_binary"] or 0, want["dt_us_trace"] or 0)
        assert got["dt"] == pytest.approx(stated * 1e-6), name


def test_the_public_broken_file_is_refused(bench, data, pipe):
    raw = (data / "seismic/formats/segyio/broken.sgy").read_bytes()
    message = bench.refusal("info", raw, pipe=pipe)
    assert "trace 4" in message
    assert "--allow-truncated" in message


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("samples", [1, 257, 1028, 60000])  # two read alike in both byte orders
@pytest.mark.parametrize("traces", [1, 3])
def test_su_is_recognised(bench, order, samples, traces):
    data = np.random.default_rng(samples).normal(size=(traces, samples)).astype("f4")
    assert_holds(info(bench, su(data, order, cdp=7), pipe=True), data)


def test_su_whose_samples_spell_a_segy_format_code(bench):
    raw = bytearray(su(np.ones((3, 1000))))
    raw[3224:3226] = b"\0\1"
    assert info(bench, bytes(raw))["container"] == "su"


@pytest.mark.parametrize(
    ("binary", "trace"), [(30, 0), (0, 30), (30, 462), (462, 30), (120, 30), (30, 120)]
)
def test_the_sample_count_that_fits_is_used(bench, binary, trace, pipe):
    assert_holds(info(bench, segy(DATA, binary={3221: ("H", binary)}, ns=trace), pipe=pipe), DATA)


@pytest.mark.parametrize(("binary", "trace"), [(0, 0), (41, 43)])
def test_no_fitting_sample_count_needs_an_override(bench, binary, trace):
    raw = segy(DATA, binary={3221: ("H", binary)}, ns=trace)
    assert "--samples" in bench.refusal("info", raw)
    assert_holds(info(bench, raw, "--samples", 30), DATA)


@pytest.mark.parametrize(
    ("binary", "trace", "dt"),
    [(0, 2000, 0.002), (2000, 0, 0.002), (65534, 2000, 0.002), (40000, 40000, 0.04)],
)
def test_the_sound_interval_is_used(bench, binary, trace, dt):
    assert_holds(info(bench, segy(DATA, binary={3217: ("H", binary)}, dt=trace)), DATA, dt)


@pytest.mark.parametrize(("binary", "trace"), [(0, 0), (2000, 4000)])
def test_an_unknown_interval_needs_an_override(bench, binary, trace):
    data, fields = line()
    raw = segy(data, binary={3217: ("H", binary)}, dt=trace, **fields)
    assert "--dt" in bench.refusal("velan", raw)
    assert np.array_equal(bench.spectra(raw, "--dt", 0.004), bench.spectra(su(data, **fields)))


@pytest.mark.parametrize(("make", "order"), [(su, "<"), (segy, ">")])
def test_traces_that_change_their_interval_are_refused(bench, make, order, pipe):
    assert "trace 5" in bench.refusal("info", make(DATA) + su(DATA, order, dt=2000), pipe=pipe)


@pytest.mark.parametrize(
    "lengths", [(30, 20, 25, 7), (20, 30, 30, 30), (20, 20, 20, 30), (30,) * 3 + (1,)]
)
@pytest.mark.parametrize("binary", [None, 0, 20, 30])
def test_traces_of_differing_lengths_are_padded(bench, lengths, binary, pipe):
    raw = b"".join(su(DATA[[i], :n], ">", cdp=i) for i, n in enumerate(lengths))
    if binary is not None:
        raw = segy(DATA[:0], binary={3221: ("H", binary), 3501: ("B", 1)}) + raw
    want = DATA * (np.arange(30) < np.array(lengths)[:, None])
    assert np.array_equal(bench.array("stack", raw, "--no-nmo", pipe=pipe), want)
    assert_holds(info(bench, raw, pipe=pipe), want)
    bench.refusal("info", raw[:-3], pipe=pipe)


def test_a_length_that_changes_late(bench, pipe):
    raw = su(np.ones((5000, 2)), cdp=1) + su(np.ones((1, 3)), cdp=1)
    got = bench.array("stack", raw, "--no-nmo", "--fold-power", 0, pipe=pipe)
    assert got.tolist() == [[5001, 5001, 1]]
    assert "from a file" in bench.refusal("info", raw, pipe=True)


@pytest.mark.parametrize(("revision", "want"), [(0, [5, -24]), (1, [5, -24]), (2, [5, -0.375])])
def test_fixed_point_with_gain(bench, revision, want):
    raw = segy([[5, 0x3FFFD]], code=4, sample_type="u4", binary={3501: ("B", revision)})
    assert bench.array("stack", raw, "--no-nmo").tolist() == [want]


@pytest.mark.parametrize("make", [su, segy])
@pytest.mark.parametrize("missing", [1, 130])
def test_truncation(bench, make, missing, pipe):
    raw = make(DATA)[:-missing]
    assert "trace 4 " in bench.refusal("info", raw, pipe=pipe)
    assert_holds(info(bench, raw, "--allow-truncated", pipe=pipe), DATA[:3])


def test_fewer_traces_than_stated_is_truncation(bench, pipe):
    raw = segy(DATA, binary={**REVISION_2, 3513: ("Q", 5)})
    assert "trace 5 " in bench.refusal("info", raw, pipe=pipe)


def test_ieee_labelled_ibm(bench):
    data, _ = line()
    raw = segy(data, code=1)
    info(bench, raw)
    assert "--sample-format ieee" in bench.stderr
    assert_holds(info(bench, raw, "--sample-format", "ieee"), data)
    assert_holds(info(bench, segy(data, code=0), "--sample-format", 5), data)


@pytest.mark.parametrize("encoding", ["ascii", "cp037"])
def test_extended_texts_up_to_the_end_stanza(bench, encoding, pipe):
    texts = ("((A: b))".ljust(3200) + "((SEG: EndText))".ljust(3200)).encode(encoding)
    assert_holds(info(bench, segy(DATA, binary={3505: ("h", -1)}, texts=texts), pipe=pipe), DATA)
    assert "EndText" in bench.refusal("info", segy(DATA, binary={3501: ("B", 1), 3505: ("h", -1)}))


def test_stray_bytes_in_an_old_file_header_are_ignored(bench):
    stray = {3505: ("h", 77), 3269: ("I", 9), 3507: ("H", 3), 3529: ("i", 2)}
    assert_holds(info(bench, segy(DATA, binary=stray)), DATA)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("count_type", "HI")
def test_revision_2_fields(bench, order, count_type, pipe):
    data = np.ones((2, 70000), "f4")
    binary = {
        **REVISION_2,
        3269: ("I", 70000),
        3273: ("d", 62.5),
        3507: (count_type, 1),
        3521: ("Q", 3700),
        3529: ("i", 1),
    }
    raw = segy(data, order, binary=binary, texts=bytes(100), header_bytes=480, ns=0, dt=0)
    assert_holds(info(bench, raw + b" " * 3200, pipe=pipe), data, 62.5e-6)


def test_the_first_extra_header_refines_the_offset(bench):
    raw = bytearray(
        segy(DATA[:1], binary={**REVISION_2, 3507: ("H", 1)}, header_bytes=480, offset=12)
    )
    struct.pack_into(">d", raw, 3840 + 128, 12.5)
    raw[3840 + 232 : 3840 + 240] = b"SEG00001"
    assert info(bench, bytes(raw))["offset"] == [12.5, 12.5]


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "empty"),
        (b"cdp,time\n", "too short"),
        (b"some text\n" * 1000, "neither SU nor SEG-Y"),
        (su(np.ones((3, 60000))) + su(np.ones((9000, 1))), "100 times"),
        (segy(DATA, binary={**REVISION_2, 3269: ("I", 2**31)}, ns=0), "limit"),
        (segy(DATA, binary={**REVISION_2, 3507: ("H", 60000)}), "limit"),
        (segy(DATA, binary={3501: ("B", 1), 3505: ("h", 30000)}), "truncated"),
    ],
    ids=range(7),
)
def test_unreadable_files_are_named_so(bench, raw, words, pipe):
    assert words in bench.refusal("info", raw, pipe=pipe)


def test_the_text_report(bench):
    data, fields = line()
    data[0, :2] = np.nan, np.inf
    text = bench.run("info", segy(data, **fields)).decode()
    for words in (
        "SEG-Y",
        "big-endian",
        "300, 4 ms",
        "100 to 980 m",
        "3 in order, of fold up to 12",
    ):
        assert words in text
    assert "2 samples were NaN" in bench.stderr
