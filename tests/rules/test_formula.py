import pytest

import koikoi
from support import refusal, run, standard


def value(formula, **position):
    variant = standard(modifiers={"m": {"name": "M", "add": formula}})
    return variant.score("crane curtain moon", **position).added["m"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("-7 // 2", -4),
        ("-7 % 3", 2),
        ("3 and 4", 1),
        ("0 or 4", 1),
        ("1 < 2 < 2", 0),
        ("true + True", 2),
        ("09 + 010 // 02 + 00 + 100", 114),
        ("+3 + 8.0 + 1_000", 1011),
        ("3 IF NOT Calls AND 1 Or 0 Else 4", 3),
        ("（０９ − １）× ２", 16),
        ("(2 ≧ 2) + (2 ≥ 3) + (1 ≦ 2) + (1 ≤ 0) + (1 ≠ 2)", 3),
        ("ＭＡＸ（1、2）", 2),
        ("(is_dealer == No) + yes", 2),
        ('captured("Hikari") + yaku("Three Brights")', 8),
        ("+".join("1" * 500), 500),
        ("-" * 998 + "1", 1),
        ("1+(" * 150 + "1" + ")" * 150, 151),
    ],
    ids=lambda case: str(case)[:24],
)
def test_values(formula, expected):
    assert value(formula) == expected


def test_a_quoted_name_is_left_as_typed():
    variant = standard(cards={"moon": {"007×": 2}}, yaku={"chaff": {"needs": ["moon"]}})
    overrides = {"yaku.chaff.points": 'captured("007×")'}
    assert koikoi.load_variant(variant, overrides=overrides).score("moon").yaku == {"chaff": 2}


def test_a_loosely_typed_formula_reads_well_on_the_rule_sheet():
    sheet = run("show", "standard", "--set", "may_call=MONTH ≠ +09").stdout
    assert "month is not 9" in " ".join(sheet.split())


def test_round_13_is_month_1():
    assert value("round * 100 + month", round=13) == 1301


@pytest.mark.parametrize(
    "formula",
    [
        *(
            "2 *** 3",
            "1 / 2",
            "1.5",
            "calls + 1.000",
            "0x10",
            "1e3",
            "+calls",
            "~1",
            "1 << 2",
            "1 // 0",
            "1 // calls",
        ),
        *(
            "1 % -2",
            "calls = 1",
            "calls is 1",
            "1 in [1]",
            "min(1)",
            "abs(1)",
            "'a'",
            "None",
            "1, 2",
        ),
        *("captured(bright)", "captured('a' 'b')", "calls.real", "lambda: 1", "(x := 1)", "1 # c"),
        *(
            "__import__('os')",
            "max(*calls, 1)",
            "calls()",
            "1 if calls",
            "(" * 400 + "1" + ")" * 400,
        ),
    ],
    ids=lambda case: case[:24],
)
def test_nothing_else_parses(formula):
    [error] = refusal({"extends": "standard", "may_call": formula})
    assert error.code in ("bad-formula", "unknown-name")


@pytest.mark.parametrize("name", ["points", "opponent_points", 'yaku("chaff")'])
def test_a_yaku_cannot_read_yaku_totals(name):
    [error] = refusal({"extends": "standard", "yaku": {"animals": {"when": f"{name} > 1"}}})
    assert "not available inside a yaku" in error.message
