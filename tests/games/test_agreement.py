"""Random matches, checked by referees that share nothing with the engine."""

from collections import Counter

import pytest

import koikoi
from support import GAMES
from support.naive_games.comparing import SEATINGS, compare, compare_with_changed_cards
from support.naive_games.layouts import game
from support.naive_games.table import DisagreementError

KOREAN = {"jjok", "ppeok", "bomb", "shake", "theft", "cup converted", "pi-bak", "go-bak"}
# A run that met none of these would agree for want of anything to differ on.
MUST_ARISE = {
    "mushi": {"lightning takes", "a flip takes the lightning"},
    "sakura": {"gaji takes", "hiki"},
    "roppyakken": {"rain man takes", "another month may take the rain man"},
    "matgo": KOREAN,
    "go-stop": KOREAN,
    "hachi-hachi": {"card points", "a triple", "bonus for 89", "a carried token is spent"},
}


@pytest.mark.parametrize("name", GAMES)
def test_random_matches_keep_the_rules_at_every_seating(name):
    seen = Counter()
    for mod in SEATINGS[name]:
        variant = game(name, *filter(None, [mod]))
        enough = seen["rounds"] + 72 / len(SEATINGS[name])
        while seen["rounds"] < enough:
            compare(name, variant, seen["matches"], seen, teams=mod == "teams")
    assert MUST_ARISE.get(name, set()) <= set(seen)


# Hachi-hachi's referee knows only the printed cards, and is given rare deals in their place.
@pytest.mark.parametrize("name", [name for name in GAMES if name != "hachi-hachi"])
@pytest.mark.parametrize("first", range(0, 40, 4))
@pytest.mark.sweep
def test_random_matches_keep_the_rules_when_cards_count_otherwise(name, first):
    seen = Counter()
    for seed in range(first, first + 4):
        compare_with_changed_cards(name, seed, seen)
    assert seen["matches"] == 4


@pytest.mark.parametrize(
    ("name", "change", "noticed"),
    [
        ("hana-awase", {"yaku.viewing.points": 21}, "the changes"),
        ("hana-awase", {"rounds": 11}, "the winners"),
        ("hana-awase", {"rounds": 13}, "winners before this deal"),
        ("hana-awase", {"dealer_after_win": "loser"}, "the dealer"),
        ("min-hwatu", {"hand_size": 8}, "the deal"),
        ("mushi", {"plugins.mushi": False}, "the decision|field|piles"),
        ("sakura", {"plugins.sakura.gaji_sweeps_all": True}, "the changes|the piles"),
        ("roppyakken", {"plugins.roppyakken.safe_on_field": True}, "the decision|field"),
        ("matgo", {"plugins.go-stop.jokers_steal": True}, "piles"),
        ("go-stop", {"plugins.go-stop.bonuses": False}, "total|the changes"),
        ("hachi-hachi", {"plugins.hachi-hachi.kan": 10}, "the changes"),
        ("hachi-hachi", {"plugins.hachi-hachi.carry_tokens": False}, "the changes"),
        ("hachi-hachi", {"modifiers.half": False}, "the changes"),
    ],
)
def test_a_changed_rule_is_noticed(name, change, noticed):
    variant = koikoi.load_variant(name, overrides=change)
    with pytest.raises(DisagreementError, match=f"({noticed})[a-z ]*: found"):
        [compare(name, variant, seed) for seed in range(20)]
