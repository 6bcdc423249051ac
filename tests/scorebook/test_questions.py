"""Whatever a rule reads is asked for, and a round that is entered so is paid as in play."""

from collections import Counter

import pytest

import koikoi
from support import CHAFF, standard
from support.random_evenings import check_seed
from support.scorekeeper import Keeper

BRIGHTS = "crane curtain moon"


def asked(draft):
    return {(q.key, q.whose, q.id) if q.id else (q.key, q.whose) for q in draft.questions}


def with_modifier(when, **keys):
    return Keeper(standard(modifiers={"rare": {"name": "Rare", "add": 1, "when": when}}, **keys))


def with_plugin(plugin, source, base="standard"):
    imports = "\n        from koikoi.effects import *\n"
    return Keeper(koikoi.load_variant(base, **plugin(imports + source)))


@pytest.mark.parametrize("first", range(0, 200, 5))
@pytest.mark.sweep
def test_random_variants_are_paid_as_in_play_with_only_what_is_asked(first):
    counts = Counter()
    for seed in range(first, first + 5):
        check_seed(seed, counts)
    assert counts["rounds"] > 0


@pytest.mark.parametrize(
    ("when", "facts"),
    [
        ('dealt_to_field("bright") == 2', {("dealt_to_field", None)}),
        ('on_field("any") == 2', {("field", None)}),
        ("calls == 2 and opponent_calls == 1", {("calls", 0), ("calls", 1)}),
        (
            'cards_left == 3 and opponent_captured("blue") == 2',
            {("cards_left", None), ("captured", 1)},
        ),
        ("round == 2 and calls == 1", set()),
        ("not is_dealer and cards_left == 1", set()),
    ],
)
def test_a_formula_is_asked_for_all_that_it_could_read_in_this_round(when, facts):
    draft = with_modifier(when).draft(0, BRIGHTS)
    assert asked(draft) == {("captured", 0), *facts}
    assert bool(draft.unasked) == (("calls", 0) not in facts)


def test_only_the_cards_that_a_formula_looks_for_are_offered():
    _, dealt = with_modifier('dealt_to_field("bright") == 2').draft(0, BRIGHTS).questions
    assert dealt.cards == ("crane", "curtain", "moon", "rain-man", "phoenix")


def test_a_hidden_counter_that_changes_payments_is_asked_in_the_plugins_words(plugin):
    keeper = with_plugin(
        plugin,
        """
        @hookimpl
        def koikoi_counters():
            return [Counter("grudge", name="Grudges", shown=False, description="One for a miss.")]

        @hookimpl
        def koikoi_after_card(taken):
            return None if taken else Add("grudge")

        @hookimpl
        def koikoi_payments(result):
            return [paid - n for paid, n in zip(result.payments, result.counters["grudge"])]
        """,
    )
    questions = [q for q in keeper.draft(0, BRIGHTS).questions if q.key == "counters"]
    words = [(q.label, q.who, q.help, q.is_rare) for q in questions]
    assert words == [("Grudges", who, "One for a miss.", False) for who in ("Aiko", "Ben")]
    sides = [{}, {"counters": {"grudge": 2}}]
    assert keeper.add(0, BRIGHTS, sides=sides).result.payments == (5, -2)


@pytest.mark.parametrize(
    ("reading", "is_told_apart"),
    [
        ('"pine-chaff-1" in pile', True),
        ("sum(card.month for card in pile)", True),
        ('pile("pine")', True),
        ("len(pile.by_month(2))", True),
        ('len(CardSet("plum-chaff-2") & pile)', True),
        ('pile >= {"plum-chaff-2"}', True),
        ('len(pile.weights("chaff"))', True),
        ('pile("chaff")', False),
        ("len(pile)", False),
        ('"crane" in pile', False),
        ('len(pile & ["crane", "moon"])', False),
    ],
)
@pytest.mark.parametrize("way", ["modifier", "hook"])
def test_chaff_must_be_tapped_where_a_plugin_tells_them_apart(plugin, way, reading, is_told_apart):
    sources = {
        "modifier": f"""
        @hookimpl
        def koikoi_modifiers():
            look = lambda pile: {reading}
            return [Modifier("odd", add=lambda position: look(position.captured))]
        """,
        "hook": f"""
        @hookimpl
        def koikoi_payments(table):
            return [int((lambda pile: {reading})(table.captured)), 0]
        """,
    }
    keeper = with_plugin(plugin, sources[way])
    counted = keeper.draft(0, BRIGHTS, chaff=3)
    assert (counted.questions[0].needs_names, counted.outcome is None) == (is_told_apart,) * 2
    assert keeper.draft(0, " ".join([BRIGHTS, *CHAFF[:3]])).outcome


def test_a_counter_that_rarely_falls_can_still_be_entered_below_its_start(plugin):
    keeper = with_plugin(
        plugin,
        """
        @hookimpl
        def koikoi_counters():
            return [Counter("luck")]

        @hookimpl
        def koikoi_modifiers():
            return [Modifier("luck", add='counter("luck")')]

        @hookimpl
        def koikoi_after_turn(table):
            return Add("luck", -9 if table.taken("bright") == 4 else 1)
        """,
    )
    draft = keeper.draft(0, BRIGHTS, sides=[{"counters": {"luck": -2}}, {}])
    assert (draft.outcome.result.score, draft.slips) == (3, ("Luck seldom or never goes down.",))


def test_chaff_are_named_only_where_they_could_make_a_yaku():
    def needs_names(cards, chaff):
        return Keeper("month-cards").draft(0, cards, chaff).questions[0].needs_names

    assert needs_names("crane pine-ribbon", 2)
    assert not needs_names("crane pine-ribbon", 1)
    assert not needs_names("crane", 10)


def test_a_rule_that_looks_at_the_turns_is_put_to_the_players(plugin):
    keeper = with_plugin(
        plugin,
        '''
        def opens_with_capture(position, history):
            """The round's first card captured."""
            return history.events[1].kind == "capture"

        @hookimpl
        def koikoi_yaku():
            return [Yaku("flying-start", needs=["crane"], when=opens_with_capture, points=4)]
        ''',
    )
    [question] = [q for q in keeper.draft(0, BRIGHTS).questions if q.key == "rulings"]
    assert (question.label, question.most, question.base) == ("Flying Start applies", 1, 0)
    assert "first card captured" in question.help
    assert not any(key == "rulings" for key, *_ in asked(keeper.draft(0, "boar deer butterflies")))
    sides = [{"rulings": {question.id: 1}}, {}]
    assert keeper.add(0, BRIGHTS, sides=sides).result.payments == ((5 + 4) * 2, 0)


def test_a_hand_that_a_plugin_looks_at_is_asked_for(plugin):
    keeper = with_plugin(
        plugin,
        """
        @hookimpl
        def koikoi_payments(result, table):
            return [paid - table.of(n).hand("bright") for n, paid in enumerate(result.payments)]
        """,
    )
    assert asked(keeper.draft(0, BRIGHTS)) == {("captured", 0), ("hands", 0), ("hands", 1)}
    assert keeper.add(0, BRIGHTS, hands=[[], ["phoenix"]]).result.payments == (5, -1)
    with pytest.raises(koikoi.NotationError, match="crane is given twice"):
        keeper.entry(0, BRIGHTS, hands=[[], ["crane"]])


def test_the_stock_follows_from_the_hand_or_else_is_asked_for(plugin):
    source = """
        @hookimpl
        def koikoi_modifiers():
            return [Modifier("haste", add=lambda position: position.stock)]
        """
    keeper = with_plugin(plugin, source)
    assert asked(keeper.draft(0, BRIGHTS)) == {("captured", 0), ("cards_left", None)}
    # The dealer has had three turns and the other player two, from a stock of 24.
    assert keeper.add(0, BRIGHTS, cards_left=5).result.payments == (5 + 19, 0)
    keeper = with_plugin(plugin, source, "draw-on-miss")
    assert ("stock", None) in asked(keeper.draft(0, BRIGHTS))
    assert keeper.add(0, BRIGHTS, stock=21).result.payments == (5 + 21, 0)


def test_a_lucky_hand_is_priced_on_a_full_hand_and_the_field_as_dealt():
    points = 'cards_left + on_field("bright")'
    keeper = Keeper(standard(deal_checks={"four-in-hand": {"points": points}}))
    deal = {"ending": "deal-check", "deal_check": "four-in-hand"}
    assert asked(keeper.draft(1, **deal)) == {("dealt_to_field", None)}
    assert keeper.add(1, **deal, dealt_to_field=["moon"]).result.payments == (0, 9)
