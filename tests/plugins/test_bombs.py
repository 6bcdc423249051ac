import pytest

import koikoi
from koikoi.testing import deal, variant_with
from support import played
from support.positions import after, names, offered

PINES = {"crane", "pine-ribbon", "pine-chaff-1", "pine-chaff-2"}
THREE, TWO = "crane pine-ribbon pine-chaff-1", "crane pine-ribbon"


def holding(hand, field, options=None, **position):
    position = {"cards_left": 5, "stock": "boar deer moon swallow"} | position
    return deal(variant_with("bombs", options), hand=hand, field=field, **position)


def bombs(match):
    return {move.removeprefix("do bomb ") for move in offered(match) if move.startswith("do")}


@pytest.mark.parametrize(
    ("hand", "field", "passes"),
    [(THREE, "pine-chaff-2", 2), (TWO, "pine-chaff-1 pine-chaff-2", 1)],
)
def test_a_bomb_takes_the_four_then_flips_and_gives_a_pass_for_each_extra_card(hand, field, passes):
    match = holding(hand, field, captured=["", "plum-chaff-1"])
    view = after(match, f"do bomb {hand}").view(0)
    assert (names(view.captured), names(view.field), match.seat) == (PINES, {"boar"}, 1)
    assert (view.passes, len(view.hand) + view.passes) == (passes, 4)
    assert names(view.opponent_captured) == {"plum-chaff-1"}  # nothing is stolen


def test_a_bomb_doubles_nothing():
    match = holding(THREE, "pine-chaff-2", captured=["curtain moon"], stock="boar")
    assert after(match, f"do bomb {THREE}", "stop").results[0].payments == (5, 0)


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        (THREE, "geese"),
        (TWO, "pine-chaff-1"),
        ("crane", "pine-ribbon pine-chaff-1 pine-chaff-2"),
        (" ".join(sorted(PINES)), "geese"),
    ],
)
def test_there_is_no_bomb_without_three_and_one_or_two_and_two(hand, field):
    assert bombs(holding(hand, field)) == set()


def test_a_bomb_is_a_choice_unless_it_is_compulsory():
    assert len(offered(holding(THREE, "pine-chaff-2"))) == 5 + 1
    forced = holding(THREE, "pine-chaff-2", {"compulsory": True})
    assert offered(forced) == {f"do bomb {THREE}"}
    with pytest.raises(koikoi.IllegalMoveError, match="forbidden by the rule bombs"):
        forced.apply("play crane")
    assert len(offered(holding(THREE, "geese", {"compulsory": True}))) == 5


def test_three_cards_only():
    options = {"three_cards_only": True}
    assert bombs(holding(THREE, "pine-chaff-2", options)) == {THREE}
    assert bombs(holding(TWO, "pine-chaff-1 pine-chaff-2", options)) == set()


def test_each_month_is_a_bomb_of_its_own():
    match = holding(f"{THREE} warbler plum-ribbon", "pine-chaff-2 plum-chaff-1 plum-chaff-2")
    assert bombs(match) == {THREE, "warbler plum-ribbon"}


def test_a_pass_may_be_kept_for_any_later_turn_and_makes_it_a_flip_alone():
    hands = {"opponent_hand": "cuckoo bridge", "stock": "boar deer moon swallow phoenix"}
    match = holding(f"{THREE} warbler", "pine-chaff-2", **hands)
    after(match, f"do bomb {THREE}", "play cuckoo", "play warbler", "play bridge")
    hand = match.view().hand
    assert [event.kind for event in match.apply("pass")] == ["pass", "draw", "miss"]
    assert (match.view(0).hand, match.view(0).passes, match.seat) == (hand, 1, 1)
    assert "pass" not in offered(match)


def test_with_passes_a_round_still_has_eight_turns_each():
    variant = variant_with(
        "bombs", {"compulsory": True}, overrides={"may_stop": False, "exhausted": "draw"}
    )
    match = played(variant, seed=1)
    kinds = [event.kind for event in match.events]
    assert "move" in kinds
    assert kinds.count("draw") == 16 * sum(r.ending == "exhausted" for r in match.results)
