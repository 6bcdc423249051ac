import pytest

from koikoi.testing import deal, variant_with
from support.positions import after, names, offered, run_out

PAULOWNIA = "yellow-paulownia paulownia-chaff-1 paulownia-chaff-2"
PLUM_STACK = "warbler plum-ribbon plum-chaff-1"


def meeting(card, field, how):
    """What a card may take, played or flipped. The bridge is a spare card."""
    if how == "played":
        match = deal(
            variant_with("oni"), hand=card, field=field, stock="iris-chaff-1", cards_left=3
        )
        match.apply(f"play {card}")
    else:
        match = deal(
            variant_with("oni"), hand="iris-chaff-1", field=field, stock=card, cards_left=3
        )
        match.apply("play iris-chaff-1")
    if match.view(0).pending:
        return {move.removeprefix("take ") for move in offered(match)}
    return {" ".join(str(taken) for taken in match.view(0).captured if taken != card)}


@pytest.mark.parametrize("how", ["played", "flipped"])
@pytest.mark.parametrize(
    ("card", "field", "choices"),
    [
        # The phoenix meets the field
        ("phoenix", "crane boar maple-ribbon plum-chaff-1", {"crane", "boar", "maple-ribbon"}),
        ("phoenix", "crane yellow-paulownia", {"crane", "yellow-paulownia"}),
        ("phoenix", "moon geese", {"moon", "geese"}),
        ("phoenix", f"crane {PAULOWNIA}", {"crane", PAULOWNIA}),
        ("phoenix", f"crane {PLUM_STACK}", {"crane"}),
        ("phoenix", f"lightning {PLUM_STACK}", {""}),
        # It lies there
        ("boar", "phoenix clover-ribbon crane", {"phoenix", "clover-ribbon"}),
        ("maple-ribbon", "phoenix crane", {"phoenix"}),
        ("maple-chaff-1", "phoenix crane", {""}),
        ("yellow-paulownia", "phoenix crane", {"phoenix"}),
        ("boar", "phoenix paulownia-chaff-1 paulownia-chaff-2", {""}),
        ("boar", "crane deer", {""}),
    ],
)
def test_what_a_card_may_take(card, field, choices, how):
    assert meeting(card, field, how) == choices


@pytest.mark.parametrize(("seating", "holder"), [([], 0), ([], 1), (["teams"], 3)])
def test_its_holder_shows_it_at_the_deal_and_keeps_it(seating, holder):
    match = deal(variant_with("oni", mods=seating), hands=[*[""] * holder, "phoenix"])
    assert "phoenix" in match.view(holder).hand
    for seat in range(match.variant.players):
        shown = {n: names(cards) for n, cards in enumerate(match.view(seat).shown) if cards}
        assert shown == {holder: {"phoenix"}}


def test_it_may_go_straight_to_the_pile_but_only_from_a_hand():
    variant = variant_with("oni", {"straight_to_pile": True})
    view = deal(variant, opponent_hand="phoenix").view(1)
    assert (names(view.captured), len(view.hand)) == ({"phoenix"}, 7)
    assert "phoenix" in deal(variant, field="phoenix").view().field


def test_leftovers_score_nothing():
    variant = variant_with("oni", overrides={"exhausted": "draw"})
    position = {"field": "crane pine-ribbon", "stock": "iris-chaff-1 plum-chaff-1", "seat": 1}
    match = deal(variant, hands=["", "phoenix"], cards_left=1, **position)
    result = run_out(after(match, "play phoenix", "take crane"))
    assert list(map(names, result.captured)) == [set(), {"phoenix", "crane"}]
