"""A match that is entered from its final piles ends as it did when it was played."""

import json
from dataclasses import replace

import pytest

import koikoi
from support import GAMES, MODS, OUTSIDE_RECORDS, RULE_SETS, played, standard
from support.scorekeeper import entered

MIXES = [
    ("three-players", "caller-pays", "own-call-double"),
    ("four-players", "both-score", "caller-collects", "zero-sum"),
    ("teams", "higher-caller-collects", "rising-stakes"),
    ("teams", "sweep-bonus", "carried-stake", "both-score"),
    ("three-players", "survival", "first-bright", "round-wins"),
    ("cup-by-choice", "rain-and-fog", "bright-field", "month-cards", "three-to-stop"),
]
FORMULAS = {
    "unfinished_call": "lose",
    "after_call": "new-yaku",
    "modifiers": {
        "haste": {"name": "Haste", "add": "cards_left", "when": "is_dealer"},
        "behind": {"name": "Behind", "add": 2, "when": "total < opponent_total"},
        "no-brights": {
            "name": "No brights",
            "times": 2,
            "when": 'opponent_captured("bright") == 0',
            "per_payer": True,
        },
    },
    "yaku": {"month": {"name": "Month", "months": [4], "points": 3, "for_each": True}},
}


def as_told(result, has_all_facts):
    """A result without what a scorebook is never told: what forced a stop, and each Pay in play."""
    told = replace(
        result,
        cause="stopped" if result.cause in ("last-turn", "no-call") else result.cause,
        ledger=tuple(entry for entry in result.ledger if entry.reason != "plugin"),
        why="",
    )
    return told if has_all_facts else replace(told, captured=(), counters={})


def check_entered(match, only_asked=True):
    tally = entered(match, only_asked=only_asked)
    for line, result in zip(tally.lines, match.results, strict=True):
        assert as_told(line.outcome.result, not only_asked) == as_told(result, not only_asked)
    assert (tally.is_over, tally.upcoming) == (True, None)
    assert tally.winners == match.winners


@pytest.mark.skipif(not OUTSIDE_RECORDS.is_dir(), reason="the recorded matches are not here")
@pytest.mark.slow
def test_the_recorded_matches_give_their_recorded_totals():
    paths = sorted(OUTSIDE_RECORDS.glob("*.json"))
    assert len(paths) == 100
    for number, path in enumerate(paths):
        recorded = json.loads(path.read_bytes())
        # Finding the questions takes hundreds of trials a round, so a few matches stand for all.
        tally = entered(koikoi.Match.resume(koikoi.load_record(path)), only_asked=number < 3)
        assert [side.total for side in tally.sides] == recorded["totals"], path.name
        results = [line.outcome.result for line in tally.lines]
        assert [(result.dealer, list(result.payments)) for result in results] == [
            (deal["dealer"], deal["points"]) for deal in recorded["deals"]
        ]
        assert tally.is_over


@pytest.mark.parametrize("name", [*RULE_SETS, *MODS])
@pytest.mark.sweep
def test_every_bundled_variant_and_mod(name):
    check_entered(played(koikoi.load_variant(name)), only_asked=False)


@pytest.mark.parametrize("mods", MIXES, ids="+".join)
@pytest.mark.sweep
def test_the_facts_that_are_asked_for_are_enough(mods):
    variant = koikoi.load_variant("standard", mods=mods, overrides={"rounds": 5})
    check_entered(played(variant, 1, ["random", "greedy"]))


@pytest.mark.parametrize(
    "names",
    [*GAMES, "hana-awase four-players", "sakura teams", "roppyakken three-players"],
)
@pytest.mark.sweep
def test_the_related_games(names):
    name, *mods = names.split()
    variant = koikoi.load_variant(name, mods=mods)
    for seed in range(3):
        check_entered(played(variant, seed, ["random", "greedy"]), only_asked=False)
    if variant.rounds:
        variant = koikoi.load_variant(name, mods=mods, overrides={"rounds": 3})
    check_entered(played(variant, 3, ["greedy", "random"]))


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("hana-awase", {"plugins": {"fuke": {"at_most": 100}, "willow-flood": True}}),
        ("hana-awase", {"plugins.mushi": True}),
        ("sakura", {"play_until": "hands-empty", "plugins.lead-wins": True}),
        ("roppyakken", {"plugins.roppyakken": {"hand_bonuses": True, "target": 1500}}),
    ],
)
def test_the_related_games_with_house_rules(name, overrides):
    rounds = {} if name == "roppyakken" else {"rounds": 4}
    check_entered(played(koikoi.load_variant(name, overrides=overrides | rounds), 1))


@pytest.mark.parametrize("rule", ["lose", "collect", "highest-collects"])
def test_the_facts_that_are_asked_for_settle_a_call_that_was_left_open(rule):
    haste = {"haste": {"name": "Haste", "add": "cards_left"}}
    variant = standard(unfinished_call=rule, modifiers=haste, rounds=2, exhausted="draw")
    matches = (played(variant, seed) for seed in range(200))
    paid = (m for m in matches if any(r.ending == "exhausted" and r.score for r in m.results))
    for _ in range(2):
        check_entered(next(paid))


def test_formulas_that_read_the_whole_table():
    variant = koikoi.load_variant({"extends": "three-players", "rounds": 6, **FORMULAS})
    check_entered(played(variant, 0))
    for seed in range(1, 10):
        check_entered(played(variant, seed), only_asked=False)
