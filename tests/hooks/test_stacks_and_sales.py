"""The hooks for stacks, jokers and sales."""

import pytest

import koikoi
from koikoi.kernel.state import State
from koikoi.rules.cards import CardSet, mask_of
from koikoi.rules.variant import rulebook
from koikoi.testing import deal

JOKER = "triple-joker"
THREE = {"crane", "pine-ribbon", "pine-chaff-1"}


@pytest.fixture
def rules(plugin):
    def rules(source, **keys):
        loading = plugin(source)
        loading["overrides"] |= {"capture": "after-flip", "jokers": [JOKER], **keys}
        return koikoi.load_variant(**loading)

    return rules


def stack_hook(answer):
    return f"@hookimpl\ndef koikoi_stack(table, cards, stack):\n    return {answer}\n"


def stacked(variant, hand="crane", stock=f"{JOKER} pine-ribbon", before=()):
    match = deal(variant, hand=hand, field="pine-chaff-1", stock=stock)
    for move in (*before, "play crane"):
        match.apply(move)
    view = match.view(0)
    return {c.id for c in view.field if c.month <= 1}, {c.id for c in view.captured}


def test_koikoi_stack_may_leave_the_rule_as_it_is(rules):
    assert stacked(rules(stack_hook("None"))) == (THREE | {JOKER}, set())


def test_koikoi_stack_may_give_the_turned_joker_to_the_mover(rules):
    assert stacked(rules(stack_hook(f"cards - ['{JOKER}']"))) == (THREE, {JOKER})


def test_koikoi_stack_may_make_no_stack(rules):
    assert stacked(rules(stack_hook("[]"))) == ({"pine-ribbon"}, {"crane", "pine-chaff-1", JOKER})


def test_koikoi_stack_may_bury_a_joker_that_was_laid(rules):
    variant = rules(stack_hook("cards | table.taken"))
    laid = stacked(variant, f"crane {JOKER}", "boar pine-ribbon", [f"play {JOKER}"])
    assert laid == (THREE | {JOKER}, set())


@pytest.mark.parametrize("answer", ["['crane']", "[*cards, 'moon']", "[*cards, 'double-joker-1']"])
def test_koikoi_stack_may_not_split_the_month_or_take_other_cards(rules, answer):
    with pytest.raises(koikoi.PluginError, match="the three of the month"):
        stacked(rules(stack_hook(answer)))


def test_koikoi_after_joker_sees_the_card_that_was_drawn_before_play_goes_on(rules):
    variant = rules("""
        from koikoi.effects import Capture

        @hookimpl
        def koikoi_after_joker(table):
            return Capture(table.drawn)
    """)
    match = deal(variant, hand=JOKER, stock="moon")
    match.apply(f"play {JOKER}")
    assert (match.seat, match.view().captured) == (0, CardSet([JOKER, "moon"]))


def test_koikoi_playable_may_leave_only_a_pass(rules):
    variant = rules("""
        from koikoi.effects import GivePass

        @hookimpl
        def koikoi_after_deal():
            return GivePass()

        @hookimpl
        def koikoi_playable(position):
            return [] if position.passes else None
    """)
    assert [str(move) for move in deal(variant).legal_moves] == ["pass"]


def test_koikoi_playable_may_not_leave_nothing_where_no_move_is_offered(rules):
    variant = rules("""
        @hookimpl
        def koikoi_moves():
            return None

        @hookimpl
        def koikoi_playable():
            return []
    """)
    with pytest.raises(koikoi.RuleError, match="left no card to play"):
        deal(variant)


def sale(variant, hand):
    book = rulebook(variant)
    return book.price_sale(State(book.config), mask_of(CardSet(hand)), 5)


def test_koikoi_sale_is_told_what_the_hand_holds(rules):
    triple = {"in": "hand", "months": [3], "then": "pay", "points": 2}
    variant = rules(
        """
        @hookimpl
        def koikoi_sale(hand, people, combinations):
            yield "people", people * hand("bright")
            for made in combinations:
                yield f"{made.id} of {len(made.cards)}", made.points
        """,
        **{"deal_checks.triple": triple},
    )
    lines = sale(variant, "crane curtain moon pine-ribbon pine-chaff-1 boar")
    assert lines == [("people", 15), ("triple of 3", 2), ("three-brights of 3", 5)]


def test_koikoi_sale_must_give_pairs(rules):
    with pytest.raises(koikoi.PluginError, match="a reason and its points"):
        sale(rules("@hookimpl\ndef koikoi_sale():\n    return [6]\n"), "crane")
