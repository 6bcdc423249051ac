"""Handicaps, limits, deals that pay and sitting out, on the rule sheet and in `diff`."""

import pytest

import koikoi
from koikoi.lint.diff import differences
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from support import standard

THREE = {"players": 3, "hand_size": 7, "field_size": 6}
PURSES = {"payment": "transfer", "starting_points": 50}
CARDS_LAST = {"card_values": {"bright": 20}, "par": 30, "card_points_paid": "when-exhausted"}
FINALE = {"name": "Finale", "when": "is_last_round", "times": 2}


def paying(months, points, **fields):
    return {"in": "hand", "months": months, "then": "pay", "points": points} | fields


def told(**keys):
    sections = rule_sheet(standard(**keys)).sections
    return " ".join(line for lines in sections.values() for line in lines)


def test_plain_rules_mention_none_of_this():
    sheet = rule_sheet(standard())
    assert sheet.tables == {}
    for word in ("andicap", "forgive", "drop", "forced", "deals pay", "can change"):
        assert word not in str(sheet.sections)


@pytest.mark.parametrize(
    ("keys", "now", "no_longer"),
    [
        (
            {"handicaps": {"second-seat": {"start": 10, "add": 1, "times": 2}}},
            "seat 2: 10 points more at the start, 1 point more for each win, each win then "
            "multiplied by 2.",
            "with no doubling",
        ),
        ({"handicaps": {"first-seat": {"start": -5}}}, "5 points fewer at the start", "can change"),
        (
            {"modifiers": {"m": FINALE | {"applies_to": "everything"}}},
            "wins 6 points at once, which only the rule 'Finale' can change",
            "with no doubling",
        ),
        ({"modifiers": {"m": FINALE}}, "with no doubling", "lucky deals too"),
        (
            {"exhausted": "dealer-wins", "handicaps": {"first-seat": {"times": 2}}},
            "which only a handicap can change",
            "wins exactly",
        ),
        (PURSES | {"shortfall": "forgiven"}, "a round's payments first", "in turn from the dealer"),
        (PURSES | THREE | {"shortfall": "forgiven-at-once"}, "pay them in turn", "payments first"),
        ({"shortfall": "forgiven"}, "adds the score to their total", "forgive"),
        (PURSES | {"winnings_limit": 2}, "at most 2 times the winner's own total", "forgive"),
        (PURSES | {"payment_cap": 9}, "No player loses more than 9 points", "forgive"),
        (
            THREE | {"payment": "caller-pays", "liable_caller": "first"},
            "the first of them to call pays",
            "the last of them",
        ),
        (
            {"unfinished_call": "all-collect"},
            "everyone who called is paid for their own yaku",
            "Only the winner scores",
        ),
        (
            CARDS_LAST | {"exhausted": "draw"},
            "If the hands run out, no yaku is paid, and each player gains the value of their "
            "captured cards, less a par of 30.",
            "drawn",
        ),
        (CARDS_LAST | {"who_scores": "everyone"}, "scores their yaku, and also gains", "also adds"),
        ({"sitting_out": {"drop_out_fee": 3}}, "drops out pays the round's winner 3", "sell"),
        ({"sitting_out": {"drop_out_fee": 3, "multiplied": True}}, "sales and fees too", "sell"),
        ({"sitting_out": {"multiplied": True}}, "Play 12 rounds", "sales and fees"),
        ({"sitting_out": {"sales_join_score": True}}, "Play 12 rounds", "forced out"),
    ],
)
def test_what_the_sheet_says(keys, now, no_longer):
    text = told(**keys)
    assert (now in text, no_longer in text) == (True, False), text


def test_deals_that_pay_are_listed_by_group_from_the_cheapest():
    checks = {
        "a-double": paying([3, 3], 6, group="Months"),
        "triple": paying([3], 2, group="months"),
        "gift": paying([3], 1) | {"in": "field"},
    }
    sheet = rule_sheet(standard(deal_checks=checks, payment="transfer"))
    assert [(table.title, table.rows) for table in sheet.tables["The deal"]] == [
        ("Deals that pay", [["Gift", "For the dealer, if the field has three of a month.", "1"]]),
        (
            "Deals that pay (months): only your best one counts",
            [
                ["Triple", "Three of a month.", "2"],
                ["A Double", "Two triples of different months.", "6"],
            ],
        ),
    ]
    assert "whoever wins it, the other player pays you its points" in sheet.sections["The deal"][-1]


@pytest.mark.parametrize(
    ("base", "before", "after", "expected"),
    [
        (
            "standard",
            {"handicaps": {"first-seat": {"add": 1}, "second-seat": {"start": 5}}},
            {"handicaps": {"first-seat": {"add": 1}}},
            "Handicap for the player in seat 2: 5 points more at the start -> none",
        ),
        (
            "standard",
            {"sitting_out": {"drop_out_twice": False}},
            {"sitting_out": {"drop_out_twice": False, "drop_out_fee": 1}},
            "More people than seats: dropping out is free -> whoever drops out pays the round's "
            "winner 1 point",
        ),
        ("standard", {}, {"payment_cap": 9}, "The most to lose in a round: no limit -> 9 points"),
        (
            "standard",
            {"modifiers.m": FINALE},
            {"modifiers.m": FINALE | {"applies_to": "everything"}},
            "by 2 -> if it is the last round, multiply by 2; this applies to lucky deals too",
        ),
        (
            "standard",
            {"deal_checks.t": paying([3], 2)},
            {"deal_checks.t": paying([3], 3)},
            "it pays 3 points at the round's end",
        ),
        (
            "go-stop",
            {},
            {"plugins.go-stop.steals.jjok": 2},
            "Plugin go-stop: What each event steals / A jjok: 1 -> 2",
        ),
        (
            "go-stop",
            {},
            {"plugins.go-stop.pays.first_ppeok": False},
            "The base points -> Not played",
        ),
    ],
)
def test_diff_has_one_line_for_the_entry_that_changed(base, before, after, expected):
    first, second = (koikoi.load_variant(base, overrides=keys) for keys in (before, after))
    [change] = differences(first, second)
    assert change_in_words(change, first, second).endswith(expected)
