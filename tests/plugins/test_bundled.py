import pytest

import koikoi
from koikoi.testing import check_conformance, deal, score, variant_with
from support import CHAFF, GAMES, KOI_KOI_PLUGINS, PLUGINS, codes, played


@pytest.mark.parametrize("hand_size", [7, 8, 10])
@pytest.mark.parametrize("mods", [*([n] for n in KOI_KOI_PLUGINS), KOI_KOI_PLUGINS], ids="+".join)
@pytest.mark.sweep
def test_conformance(mods, hand_size):
    variant = koikoi.load_variant(mods=mods, overrides={"hand_size": hand_size, "rounds": 5})
    assert list(variant.plugins) == mods
    check_conformance(variant, matches=3)


@pytest.mark.parametrize("name", GAMES)
def test_conformance_of_the_related_games(name):
    check_conformance(koikoi.load_variant(name, overrides={"rounds": 3}), matches=2)


@pytest.mark.parametrize("name", sorted(set(PLUGINS) - {*KOI_KOI_PLUGINS, *GAMES}))
def test_conformance_of_their_options(name):
    overrides = {"rounds": 3, f"plugins.{name}": True}
    check_conformance(koikoi.load_variant("hana-awase", overrides=overrides), matches=2)


def choices(match):
    return {str(move).removeprefix("take ") for move in match.legal_moves}


def test_the_lightning_takes_any_one_card_played_or_turned():
    variant = variant_with("wild-lightning", overrides={"field_size": 3})
    from_hand = deal(variant, hand="lightning", field="crane moon swallow")
    from_hand.apply("play lightning")
    from_stock = deal(variant, hand="boar", field="crane moon swallow", stock="lightning")
    from_stock.apply("play boar")
    assert choices(from_hand) == {"crane", "moon", "swallow"}
    assert choices(from_stock) == {"crane", "moon", "swallow", "boar"}


def test_the_lightning_takes_a_willow_stack_whole():
    variant = variant_with("wild-lightning", overrides={"field_size": 4})
    match = deal(variant, hand="lightning", field="crane rain-man swallow willow-ribbon")
    match.apply("play lightning")
    assert choices(match) == {"crane", "rain-man swallow willow-ribbon"}


def test_on_the_field_the_lightning_is_a_plain_willow():
    match = deal(variant_with("wild-lightning"), hand="crane", field="lightning", stock="swallow")
    match.apply("play crane")
    assert {card.id for card in match.view(0).captured} == {"swallow", "lightning"}


@pytest.mark.parametrize(("card", "is_wild"), [("geese", True), ("boar", False)])
def test_the_lightning_may_need_pampas_on_the_field(card, is_wild):
    variant = variant_with("wild-lightning", {"needs_pampas": True}, overrides={"field_size": 2})
    match = deal(variant, hand="lightning", field=["crane", card], stock="deer")
    match.apply("play lightning")
    assert (match.view(0).pending is not None) == is_wild


def test_a_month_run():
    assert score("month-run", "cuckoo bridge butterflies").yaku == {"month-run": 3}
    assert score("month-run", "warbler cuckoo bridge").yaku == {}
    ribbons = {"kind": "ribbon", "length": 2, "points": 6}
    assert score("month-run", "maple-ribbon willow-ribbon", ribbons).yaku == {"month-run": 6}
    assert score("month-run", "clover-ribbon chrysanthemum-ribbon", ribbons).yaku == {}


@pytest.mark.parametrize(
    ("kind", "longest"), [("bright", 2), ("animal", 8), ("ribbon", 7), ("chaff", 11 + 1)]
)
def test_a_month_run_warns_only_past_the_longest_in_the_deck(kind, longest):
    cards = [card for card in koikoi.DECK if card.kind == kind]
    for length in range(longest, min(longest + 2, 13)):
        variant = variant_with("month-run", {"kind": kind, "length": length})
        assert ("month-run" in variant.score(cards).yaku) == (length == longest)
        assert bool(variant.warnings) == (length > longest)


def test_a_hand_of_chaff_is_lucky():
    variant = variant_with("chaff-hand", {"points": 9})
    assert deal(variant, hand=CHAFF[:8]).results[0].totals == (9, 0)
    assert deal(variant, hand=[*CHAFF[:7], "sake-cup"]).results == ()


def test_a_player_who_can_capture_must():
    variant = variant_with("must-capture", overrides={"hand_size": 3, "field_size": 1})
    can = deal(variant, hand="crane pine-ribbon moon", field="pine-chaff-1")
    assert set(map(str, can.legal_moves)) == {"play crane", "play pine-ribbon"}
    assert len(deal(variant, hand="crane pine-ribbon moon", field="boar").legal_moves) == 3


@pytest.mark.parametrize("seed", range(5))
def test_the_first_to_enough_round_wins_takes_the_match(seed):
    match = played(variant_with("round-wins", {"wins": 4}), seed)
    winners = [result.winner for result in match.results]
    assert match.totals == (winners.count(0), winners.count(1))
    assert (max(match.totals), match.winner) == (4, winners[-1])


def test_round_wins_warns_of_a_match_too_short_to_decide():
    assert codes("round-wins", overrides={"rounds": 4}) == ["plugin-problem"]
    assert codes("round-wins", overrides={"rounds": 5}) == []


def test_two_jokers_are_no_bomb():
    jokers = ["double-joker-1", "double-joker-2"]
    variant = koikoi.load_variant("bombs", overrides={"jokers": jokers})
    match = koikoi.testing.deal(variant, hand=jokers)
    assert {move.kind for move in match.legal_moves} == {"play"}


def test_a_joker_is_no_month_of_a_run():
    rules = {"jokers": ["triple-joker"], "plugins.month-run": {"kind": "chaff"}}
    variant = koikoi.load_variant(overrides=rules)
    assert variant.score("triple-joker pine-chaff-1 plum-chaff-1").yaku == {}


def test_go_stop_refuses_a_second_kind_of_bomb():
    with pytest.raises(koikoi.VariantError, match="bombs of its own"):
        koikoi.load_variant("go-stop", mods=["bombs"])
