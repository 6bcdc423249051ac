"""A deal given by its piles, its dealt cards, its calls and its ending."""

import pytest

import koikoi
from koikoi.lint.examples import run_examples
from koikoi.loader.loading import load
from koikoi.loader.report import Report
from koikoi.testing import deal, finish, variant_with

WHOLE_PILES = [
    "pine wisteria peony pampas paulownia",
    "plum iris clover chrysanthemum",
    "cherry maple willow",
]
PLUM_TRIPLE = "warbler plum-ribbon plum-chaff-1"
NOTES_THE_DEAL = """
from koikoi import hookimpl
from koikoi.effects import Add, Counter, Pay

@hookimpl
def koikoi_counters():
    return [Counter("brights", per="table"), Counter("sweeps"), Counter("deals", lasts="match")]

@hookimpl
def koikoi_after_deal(table):
    yield Add("brights", table.field("bright"))
    yield Add("deals", 1)
    yield Pay(1, by=1, to=0, why="an ante")
"""


@pytest.fixture(scope="module")
def game():
    return koikoi.load_variant("hachi-hachi")


@pytest.mark.parametrize(
    ("ending", "layout", "payments"),
    [
        ("exhausted", {"captured": WHOLE_PILES, "dealt_to_field": "crane"}, (56, -40, -16)),
        ("exhausted", {"captured": WHOLE_PILES, "dealt_hands": ["", PLUM_TRIPLE]}, (-8, 52, -44)),
        (
            "stop",
            {"captured": ["poetry", "blue"], "dealt_to_field": "phoenix", "callers": [1]},
            (672, -672, 0),
        ),
        ("cancel", {"captured": ["blue"], "callers": [0]}, (84, -42, -42)),
        ("stop", {"captured": ["", "", "blue"], "seat": 2}, (-84, -84, 168)),
    ],
)
def test_the_payments_of_a_finished_deal(game, ending, layout, payments):
    assert finish(game, ending, **layout).payments == payments


def test_the_ledger_itemises_a_dealt_hand(game):
    result = finish(game, captured=WHOLE_PILES, dealt_hands=["", PLUM_TRIPLE])
    shown = [(e.payer, e.receiver, e.amount, e.rule) for e in result.ledger if e.rule == "triple"]
    assert shown == [(0, 1, 24, "triple"), (2, 1, 24, "triple")]


@pytest.mark.parametrize(("callers", "winner"), [([0, 1], 0), ([1, 0], 1), ([1, 0, 1], 1)])
def test_calls_come_in_the_order_given(game, callers, winner):
    assert finish(game, captured=["poetry", "blue"], callers=callers).winner == winner


@pytest.mark.parametrize("dealer", range(3))
def test_the_cards_that_fill_a_hand_declare_nothing(game, dealer):
    match = deal(game, hands=["crane", "boar deer", PLUM_TRIPLE], dealer=dealer)
    assert [list(match.view(seat).declared) for seat in range(3)] == [[], [], ["triple"]]


def test_what_a_plugin_did_after_the_deal_is_kept(write):
    variant = variant_with(write("notes.py", NOTES_THE_DEAL))
    counters = {"sweeps": 2, "deals": 5}
    result = finish(
        variant, "stop", captured=["poetry"], dealt_to_field="crane moon", counters=counters
    )
    assert result.counters == {"brights": (2, 2), "sweeps": (2, 0), "deals": (6, 0)}
    assert result.payments == result.totals == (6, -1)
    assert [entry.amount for entry in result.ledger] == [1, 5]


def test_a_lucky_hand_ends_the_deal_in_the_round_given():
    result = finish(koikoi.load_variant("last-round-double"), dealt_hands=["", "pine"], round=12)
    assert (result.ending, result.payments) == ("lucky", (0, 12))


def test_a_streak_and_a_handicap_go_by_seat():
    handicap = {"handicaps.second-seat": {"start": 10, "times": 2}}
    variant = koikoi.load_variant("winning-streak", overrides=handicap)
    result = finish(variant, "stop", captured=["", "poetry"], seat=1, wins_in_a_row=[0, 2])
    assert (result.payments, result.totals) == ((0, 14), (0, 24))


@pytest.mark.parametrize(
    ("ending", "layout", "error", "words"),
    [
        ("stop", {"captured": ["pine"]}, koikoi.IllegalMoveError, "may not stop"),
        ("cancel", {"captured": ["blue"]}, koikoi.NotationError, "Seat 0 is to play"),
        ("exhausted", {"callers": [3]}, koikoi.NotationError, "seat from 0 to 2"),
        ("exhausted", {"callers": [1], "calls": [1]}, koikoi.NotationError, "lists every call"),
        ("play crane", {"hand": "crane"}, AssertionError, "not over: seat 1"),
    ],
)
def test_a_deal_that_cannot_end_so(game, ending, layout, error, words):
    with pytest.raises(error, match=words):
        finish(game, ending, **layout)


@pytest.mark.parametrize(
    ("rules", "example", "right", "wrong"),
    [
        (
            "extends: hachi-hachi",
            "piles: [[pine, wisteria, peony, pampas, paulownia], [plum, iris, clover, "
            "chrysanthemum], [cherry, maple, willow]], dealt_to_field: [crane], ending: exhausted",
            "payments: [56, -40, -16]",
            "payments: [28, -20, -8]",
        ),
        (
            "extends: hachi-hachi",
            "piles: [[poetry], [blue]], dealt_to_field: [phoenix], callers: [1], ending: stop",
            "payments: [672, -672, 0]",
            "payments: [672, -336, -336]",
        ),
        (
            "extends: hachi-hachi",
            "piles: [[blue]], callers: [0], moves: [do cancel]",
            "payments: [84, -42, -42]",
            "payments: [168, -84, -84]",
        ),
        (
            "extends: winning-streak",
            "piles: [[], [poetry]], seat: 1, wins_in_a_row: 2, ending: stop",
            "payments: [0, 7]",
            "payments: [0, 5]",
        ),
        (
            "extends: winning-streak\nhandicaps: {second-seat: {times: 2}}",
            "captured: [poetry], seat: 1, wins_in_a_row: 2",
            "score: 14",
            "score: 7",
        ),
    ],
)
def test_an_example_says_the_same_in_yaml(write, rules, example, right, wrong):
    def errors(expected):
        path = write("v.yaml", f"{rules}\nexamples: [{{{example}, {expected}}}]")
        run_examples(load(path), report := Report())
        return [found.code for found in report.diagnostics]

    assert (errors(right), errors(wrong)) == ([], ["example-failed"])
