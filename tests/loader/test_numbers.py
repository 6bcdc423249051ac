"""Numbers with a thousands separator are refused, since 1.000 is one in some countries."""

import pytest

import koikoi
from support import refusal

GROUPED = [
    "1.000",
    "10.000",
    "1.000.000",
    "１．０００",
    "1 000",
    "1\u202f000",
    "1,000",
    "1'000",
    "2.500",
]


@pytest.mark.parametrize("number", GROUPED)
@pytest.mark.parametrize("key", ["starting_points", "stop_minimum", "yaku.chaff.points"])
def test_a_thousands_separator_is_refused_in_a_setting(key, number):
    [error] = refusal("standard", overrides=[f"{key}={number}"])
    assert error.code == "bad-value"
    assert "ambiguous" in error.hint


def test_a_thousands_separator_is_refused_in_a_file(write):
    [error] = refusal(write("v.yaml", "extends: standard\nstarting_points: 1.000\n"))
    assert (error.line, "If you mean 1000," in error.hint) == (2, True)


@pytest.mark.parametrize(
    ("typed", "number"),
    [("8.0", 8), ("8.00", 8), ("0.000", 0), ("1000.000", 1000), ("1_000", 1000)],
)
def test_a_number_with_one_meaning_is_read(typed, number):
    assert koikoi.load_variant(overrides=[f"starting_points={typed}"]).starting_points == number
