import random
from collections import Counter
from dataclasses import replace

import pytest

import koikoi
from koikoi.game.replay import check_no_differences, with_differences
from koikoi.testing import deal
from support import RULE_SETS, played, standard

BOTS = ["random", "greedy", "search:40", "easy", "normal"]


def choice(match, bot):
    return str(match.ask(koikoi.load_bot(bot)))


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_bot_answers_every_kind_of_decision(name):
    variant = koikoi.load_variant(name, overrides={"rounds": 4})
    kinds = set()
    for seed in range(3):
        for view, move in koikoi.replay(played(variant, seed).record()):
            if move.kind != "play":
                kinds.add(view.legal_moves[0].kind)
                for bot in BOTS:
                    assert koikoi.load_bot(bot)(view, random.Random(0)) in view.legal_moves
    assert kinds - {"choose"} == {"take", "stop"}


def with_hidden_cards_shuffled(match, rng):
    """The same match for the seat to move, with the stock and the other hand mixed anew."""
    record, unseen, other = match.record(), match.view().unseen, 1 - match.seat
    last = record.deals[-1]
    swap = dict(zip(unseen, rng.sample(list(unseen), len(unseen)), strict=True))
    hands = [tuple(swap.get(card, card) for card in hand) for hand in last.hands]
    assert hands[1 - other] == last.hands[1 - other]
    mixed = replace(last, hands=tuple(hands), stock=tuple(swap.get(c, c) for c in last.stock))
    check_no_differences(
        with_differences(twin := replace(record, deals=(*record.deals[:-1], mixed)))
    )
    return koikoi.Match.resume(twin)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", ["fuda-wiki", "wild-lightning", "must-capture"])
def test_swapping_hidden_cards_never_changes_a_move(bot, name):
    match = koikoi.Match(koikoi.load_variant(name, overrides={"rounds": 3}), seed=5)
    rng, compared = random.Random(0), 0
    while not match.is_over:
        try:
            twin = with_hidden_cards_shuffled(match, rng)
        except koikoi.RecordError:  # the other hand could not have been played that way
            twin = None
        if twin and twin.results == match.results:
            assert choice(twin, bot) == choice(match, bot)
            compared += 1
        match.apply(choice(match, "random"))
    assert compared > 20


def test_a_view_holds_no_hidden_card_even_in_its_private_parts():
    match = koikoi.Match(standard(), seed=1)
    state = match.view()._state
    other = 1 - match.seat
    assert (state.hands[other], state.dealt_hands[other], set(state.stock)) == (0, 0, {0})


def test_random_is_even_over_the_legal_moves():
    view, rng = koikoi.Match(standard(), seed=1).view(), random.Random(0)
    counts = Counter(koikoi.load_bot("random")(view, rng) for _ in range(8000))
    assert len(counts) == 8
    assert sum((n - 1000) ** 2 / 1000 for n in counts.values()) < 24.3  # chi-squared, 7, 99.9%


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize("prized", ["pine-chaff-1", "crane"])
def test_card_values_come_from_the_variants_own_yaku(bot, prized):
    variant = koikoi.load_variant({"yaku": {"prize": {"needs": [prized], "points": 5}}})
    match = deal(variant, hand="pine-ribbon", field="crane pine-chaff-1", stock="moon")
    match.apply("play pine-ribbon")
    assert choice(match, bot) == f"take {prized}"


def at_the_call(variant):
    """Seat 0 has just made Moon Viewing, on the first turn."""
    match = deal(
        variant, hand="moon", field="pampas-chaff-1 sake-cup", stock="chrysanthemum-ribbon"
    )
    match.apply("play moon")
    return match


def test_greedy_calls_only_while_the_opponent_is_far_from_a_yaku():
    assert choice(at_the_call(standard()), "greedy") == "koikoi"
    within_one = standard(yaku={"easy": {"needs": ["crane"], "points": 1}})
    assert choice(at_the_call(within_one), "greedy") == "stop"


@pytest.mark.parametrize(("points", "call"), [(1, "stop"), ("captured('any')", "koikoi")])
def test_greedy_calls_only_with_something_to_gain(points, call):
    variant = koikoi.load_variant({"yaku": {"only": {"needs": ["moon"], "points": points}}})
    assert choice(at_the_call(variant), "greedy") == call


@pytest.mark.parametrize(("times", "call"), [(0, "stop"), (50, "koikoi")])
def test_search_reads_formulas_through_the_kernel(times, call):
    variant = standard(modifiers={"m": {"name": "M", "when": "calls", "times": times}})
    assert choice(at_the_call(variant), "search") == call


def test_in_the_last_round_search_takes_a_sure_match_over_more_points():
    variant = standard(rounds=1, modifiers={"m": {"name": "M", "when": "calls", "times": 50}})
    assert choice(at_the_call(variant), "search") == "stop"


@pytest.mark.slow
def test_search_beats_random():
    study = koikoi.simulate(
        koikoi.load_variant("fuda-wiki"), players=("search:400", "random"), matches=20, seed=1
    )
    assert study.results[0].figures["margin_per_round"].low > 0


def imagined_hands(match, times=300):
    rng, view = random.Random(0), match.view()
    return [koikoi.Match.imagine(view, rng).view(1 - view.seat).hand for _ in range(times)]


def test_imagined_hands_are_even_over_the_unseen_cards():
    match = koikoi.Match(standard(deal_checks=False), seed=1)
    counts = Counter(card for hand in imagined_hands(match, 800) for card in hand)
    assert set(counts) == set(match.view().unseen)
    assert sum((n - 200) ** 2 / 150 for n in counts.values()) < 61.1  # chi-squared, 31, 99.9%


def test_imagined_hands_would_have_passed_the_deal_checks():
    variant = standard(deal_checks={"c": {"in": "hand", "needs": ["crane"], "then": "redeal"}})
    assert not any("crane" in hand for hand in imagined_hands(deal(variant, stock="crane")))


def test_imagined_hands_fit_what_a_plugin_let_the_opponent_play():
    variant = koikoi.load_variant("must-capture", overrides={"hand_size": 2, "field_size": 1})
    match = deal(variant, hand="boar deer", field="crane", stock="moon")
    match.apply("play boar")  # so seat 0 holds no pine
    assert not any(card.flower == "pine" for hand in imagined_hands(match) for card in hand)


@pytest.mark.parametrize("name", ["gredy", "search:0", "search:many", "greedy:2", ""])
def test_an_unknown_bot_is_refused(name):
    with pytest.raises(koikoi.NotationError):
        koikoi.load_bot(name)
