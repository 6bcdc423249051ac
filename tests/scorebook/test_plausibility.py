"""What the scorebook remarks on before a round is saved, and the endings that it points to."""

import pytest

import koikoi
from koikoi.scorebook.forms import form_of
from support.scorekeeper import Keeper

BRIGHTS = "crane curtain moon"


def test_more_calls_than_the_points_allow():
    keeper = Keeper("go-stop")
    [slip] = keeper.draft(0, BRIGHTS, calls=[0] * 5).slips
    assert slip == "To stop after 5 calls takes 8 points or more, and Aiko has 3."
    four = f"{BRIGHTS} phoenix"
    assert [len(keeper.draft(0, four, calls=c).slips) for c in ([0], [0, 1], [0, 0])] == [0, 0, 1]


def test_a_pile_with_no_card_in_a_game_that_is_played_to_the_end():
    sides = [{}, {"rest": True}]
    assert Keeper("hana-awase").draft(sides=sides).slips == ("No card has been entered for Aiko.",)


def test_a_win_by_a_plugins_rule_with_nothing_to_score():
    keeper = Keeper("go-stop")
    assert "neither a fixed score nor" in keeper.draft(0, ending="plugin").slips[0]
    assert keeper.draft(0, ending="plugin", score=3).slips == ()


@pytest.mark.parametrize(
    ("variant", "mods", "titles"),
    [
        ("go-stop", [], ["Ppeok reached 3"]),
        ("matgo", [], ["Ppeok reached 3"]),
        ("standard", ["survival"], ["Running out of points"]),
        ("hachi-hachi", [], ["Cancelling a sage"]),
        ("standard", ["sweep-bonus"], []),
    ],
)
def test_the_endings_of_plugins_are_named(variant, mods, titles):
    endings = form_of(koikoi.load_variant(variant, mods=mods)).plugin_endings
    assert [ending.title for ending in endings] == titles
