"""A counter that holds cards, whose number is how many."""

import copy

import pytest

import koikoi
from koikoi.effects import AddCards, RemoveCards
from koikoi.testing import check_conformance, deal, play, variant_with
from support import run
from support.house import write_house
from support.positions import names
from support.scorekeeper import Keeper

COUNTERS = """
def koikoi_counters():
    return [
        Counter("marked", holds="cards"),
        Counter("luck", start=2),
        Counter("kept", holds="cards", per="table", lasts="match", shown=False),
    ]
"""
MARKING = """
def koikoi_after_card(taken): return AddCards("marked", taken)
def koikoi_modifiers(): return [Modifier("marks", add='counter("marked")')]
"""


def ready(effects, mods=(), **position):
    """A match in which seat 0 has a free move with these effects."""
    source = (
        f"{COUNTERS}def koikoi_moves(): return NewMove('act', free=True)\n"
        f"def koikoi_make_move(table): return [{effects}]"
    )
    return deal(variant_with(write_house(source), mods=mods), cards_left=3, **position)


def held(match, counter, seat=0):
    view = match.view(seat)
    return names(view.counter_cards(counter)), view.counter(counter)


def test_only_the_cards_that_change_are_counted_and_logged():
    effects = "AddCards('marked', 'moon triple-joker'), RemoveCards('marked', 'crane boar')"
    match = ready(effects, counters={"marked": "crane moon"})
    events = [event.effect for event in play(match, "act") if event.kind == "effect"]
    assert events == [AddCards("marked", "triple-joker", 0), RemoveCards("marked", "crane", 0)]
    assert held(match, "marked") == ({"moon", "triple-joker"}, 2)
    assert (held(match, "marked", 1), match.view(0).counter("luck")) == ((set(), 0), 2)
    assert names(match.view(1).others[0].counter_cards("marked")) == {"moon", "triple-joker"}


def test_reset_empties_it_and_a_copy_keeps_its_own():
    match = ready("Reset('marked')", counters={"marked": "crane"})
    before = copy.deepcopy(match)
    play(match, "act")
    assert (held(match, "marked"), held(before, "marked")) == ((set(), 0), ({"crane"}, 1))


def test_partners_share_it():
    match = ready("AddCards('marked', 'moon', seat=2)", mods=["teams"])
    play(match, "act")
    assert [held(match, "marked", seat)[0] for seat in range(4)] == [{"moon"}, set()] * 2


def test_it_outlasts_the_deal_only_if_it_says_so():
    match = ready("AddCards('marked', 'moon boar'), AddCards('kept', 'crane'), EndRound()")
    play(match, "act")
    assert match.results[0].counters == {"marked": (2, 0), "luck": (2, 2), "kept": (1, 1)}
    assert (held(match, "marked"), held(match, "kept", 1)) == ((set(), 0), ({"crane"}, 1))


def test_the_log_names_the_cards_only_if_it_is_shown():
    match = ready("AddCards('marked', 'moon boar'), AddCards('kept', 'crane')")
    play(match, "act")
    scene = repr(koikoi.describe(match, 0))
    assert "Marked gained boar and moon (house)" in scene
    assert "Kept" not in scene


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        ("Add('marked')", "holds cards: use AddCards"),
        ("Reset('marked', 3)", "holds cards: use AddCards"),
        ("AddCards('luck', 'moon')", "holds a number, and no cards"),
        ("RemoveCards('markd', 'moon')", "there is no counter"),
    ],
)
def test_the_wrong_effect_for_a_counter_is_an_error(effect, problem):
    with pytest.raises(koikoi.PluginError, match=problem):
        play(ready(effect), "act")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [("holds='months'", "holds must be number or cards"), ("holds='cards', start=1", "no start")],
)
def test_a_wrong_declaration_is_an_error(arguments, problem):
    with pytest.raises(koikoi.VariantError, match=problem):
        variant_with(write_house(f"def koikoi_counters(): return [Counter('x', {arguments})]"))


def test_formulas_and_the_score_command_go_by_its_number():
    path = write_house(COUNTERS + MARKING)
    assert variant_with(path).score("crane curtain moon", counters={"marked": 2}).score == 5 + 2
    flags = ("--set", "plugins.house=on", "--plugin-path", str(path), "--counter", "marked=2")
    result = run("score", "standard", "crane", "curtain", "moon", *flags)
    assert result.stdout.split()[-2:] == ["Score", "7"]


def test_the_scorebook_asks_for_its_number():
    keeper = Keeper(variant_with(write_house(COUNTERS + MARKING)))
    asked = keeper.draft(0, "crane curtain moon").questions
    assert ("counters", "marked", 0) in [(one.key, one.id, one.least) for one in asked]
    keeper.add(0, "crane curtain moon", sides=[{"counters": {"marked": 2}}, {}])
    assert [side.total for side in keeper.tally.sides] == [5 + 2, 0]


def test_the_scorebook_asks_for_the_answer_of_a_rule_that_reads_its_cards():
    rule = "Modifier('marks', add=lambda position: position.counter_cards('marked')('bright'))"
    source = f"{COUNTERS}def koikoi_modifiers(): return [{rule}]"
    asked = Keeper(variant_with(write_house(source))).draft(0, "crane curtain moon").questions
    assert "rulings" in [one.key for one in asked]


def test_matches_with_it_replay():
    check_conformance(variant_with(write_house(COUNTERS + MARKING)), matches=2)
