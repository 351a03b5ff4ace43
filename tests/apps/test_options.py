"""How every subcommand reads the values of its options."""

import json

import pytest


@pytest.mark.parametrize("typed", ["10", "010", "1e1", "10.0", "+10"])
def test_whole_numbers_are_decimal(wavekern, typed):
    line = wavekern("simulate", "--cdps", 1, "--samples", 50, "--fold", typed).stdout
    assert json.loads(wavekern("info", "-", "--json", input=line).stdout)["traces"] == 10


@pytest.mark.parametrize(
    ("option", "typed", "complaint"),
    [
        ("--fold", "2.5", "a whole number"),
        ("--fold", "1e10", "too large"),
        ("--fold", "inf", "too large"),
        ("--fold", "", "a number"),
        ("--noise", "nan", "a number"),
        ("--noise", "0,2", "a number"),
    ],
)
def test_a_bad_number_names_its_option(wavekern, option, typed, complaint):
    message = wavekern("simulate", f"{option}={typed}", status=2).stderr
    assert f"{option} is '{typed}'" in message
    assert complaint in message
