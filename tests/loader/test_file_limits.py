import pytest

from koikoi import load_variant
from support import refusal
from support.oversized import OVERSIZED, chain_of_layers


@pytest.mark.parametrize("limit", OVERSIZED)
@pytest.mark.sweep
def test_a_file_past_a_limit_is_refused_by_name(write, limit):
    assert any(
        e.code == "limit" and limit in e.message
        for e in refusal(write("v.yaml", OVERSIZED[limit]()))
    )


def test_64_layers_are_allowed_and_65_are_not(tmp_path):
    assert load_variant(chain_of_layers(tmp_path, 64)).rounds == 12
    [error] = refusal(chain_of_layers(tmp_path, 65))
    assert "64 layers" in error.message


def test_rows_are_counted_across_layers():
    yaku = {f"y{n}": {"needs": ["crane"], "points": 1} for n in range(245)}
    [error] = refusal({"extends": "standard", "yaku": yaku})
    assert "256 yaku" in error.message


def test_data_that_contains_itself_is_refused():
    document = {}
    document["yaku"] = document
    assert [error.code for error in refusal(document)] == ["limit"]
