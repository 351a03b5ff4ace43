import operator

import numpy as np
import pytest
import wavekern as wk
from hypothesis import given, settings
from hypothesis import strategies as st

rng = np.random.default_rng(2)
leaves = st.sampled_from([0, 1, 2]).map(lambda i: lambda values: values[i]) | st.sampled_from(
    [2, -0.5]
).map(lambda c: lambda _: c)
formulas = st.recursive(
    leaves,
    lambda inner: (
        st.builds(
            lambda f, a, b: lambda v: f(a(v), b(v)),
            st.sampled_from([operator.add, operator.sub, operator.mul]),
            inner,
            inner,
        )
        | st.builds(lambda f, a: lambda v: f(a(v)), st.sampled_from([operator.neg, abs]), inner)
    ),
    max_leaves=14,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(formulas, st.sampled_from([1, 17, 5000]))
def test_random_formulas_match_numpy(formula, length):
    def function(*values):
        shared = formula(values) + values[0]
        return shared * shared - values[1]

    x, y, z = rng.uniform(-1, 1, (3, length))
    np.testing.assert_allclose(
        wk.chain(function)(x, y, z + 1j * x), function(x, y, z + 1j * x), atol=1e-9
    )


def test_functions_scalars_broadcasting_and_several_results():
    def function(x, width, phase):
        bell = np.exp(-0.5 * (x / width) ** 2)
        sine, _ = wk.sincos(phase)
        return bell * sine, wk.sum(bell), x, 1 / wk.maximum(x, 2)

    x, phase = rng.normal(size=(40, 300)).astype(np.float32), np.arange(300, dtype=np.int16)
    got, want = wk.chain(function)(x, 2.5, phase), function(x, 2.5, phase)
    assert got[0].dtype == np.float32 and np.isscalar(got[1]) and got[2] is not x
    for ours, theirs in zip(got, want, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-5)


def test_out_may_be_an_argument_but_not_overlap_one():
    function = wk.chain(lambda x, y: (x + y) * x)
    x, y = rng.normal(size=(2, 9000))
    want = (x + y) * x
    assert function(x, y, out=x) is x
    np.testing.assert_array_equal(x, want)
    with pytest.raises(ValueError, match="overlap"):
        function(x[1:], y[1:], out=x[:-1])


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: np.sinh(x), "no sinh"),
        (lambda x: x + np.ones(3), "one of its arguments"),
        (lambda x: x if x else -x, "cannot branch"),
        (lambda x: 1, "must return"),
        (lambda x: x / wk.sum(x), "only at the end"),
        (lambda x: wk.mean(x), "mean"),
    ],
)
def test_what_a_chain_cannot_do_is_named(function, words):
    with pytest.raises((TypeError, ValueError), match=words):
        wk.chain(function)(np.ones(3))


@pytest.mark.parametrize(
    "function", [np.mean, np.median, np.size, np.flip, np.asarray, lambda x: np.dot(x, x)]
)
def test_numpy_cannot_take_a_stand_in_for_one_number(function):
    with pytest.raises(TypeError, match="chain"):
        wk.chain(lambda x: x - function(x))(np.arange(3.0))


def test_numpys_reductions_and_keyword_arguments():
    def totals(x, y, scale):
        return np.sum(x * y), np.min(x - scale), np.max(np.real(y))

    assert wk.chain(totals)(np.arange(3.0), scale=2, y=[3, 5, 4]) == (13, -2, 5)


def test_each_call_sees_the_present_value_of_what_the_function_reads():
    settings = {"gain": 2.0, "function": np.sqrt}
    scaled = wk.chain(lambda x: settings["gain"] * settings["function"](x))
    assert scaled(np.array([4.0])) == 4
    settings["gain"] = 3.0
    assert scaled(np.array([4.0])) == 6
    settings["function"] = np.square
    assert scaled(np.array([4.0])) == 48


def test_a_value_kept_from_another_call_is_refused():
    kept = []
    remembering = wk.chain(lambda x: kept.append(x) or x + kept[0])
    assert remembering(np.ones(1)) == 2
    with pytest.raises(TypeError, match="another call"):
        remembering(np.ones(100))


def test_masks_and_inner_chains_hold():
    double = wk.chain(lambda x: 2 * x)
    assert double(np.ma.array([1.0, 2.0], mask=[0, 1])).tolist() == [2, None]
    assert wk.chain(lambda x: double(x) + 1)(np.arange(2.0)).tolist() == [1, 3]


def test_labelled_axes_are_matched_by_name():
    xarray = pytest.importorskip("xarray")
    a = xarray.DataArray([[1.0, 2.0], [3.0, 4.0]], dims=("y", "x"))
    assert wk.chain(lambda a, b: a - b)(a, a.T).equals(0 * a)


def test_what_has_no_value_is_refused():
    with pytest.raises(TypeError, match="None"):
        wk.chain(lambda x, y: x + y)(np.ones(2), None)
    with pytest.raises(ValueError, match="empty"):
        wk.chain(wk.min)(np.ones(0))
