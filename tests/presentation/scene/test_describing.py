"""`koikoi.describe`, with values worked out from the rules."""

import pytest

import koikoi
from koikoi.testing import deal
from support import CHAFF, standard

# The moon takes the chaff, and the turned card matches nothing.
MOON = {"hand": "moon", "field": "pampas-chaff-1", "stock": "iris-chaff-1"}


def ids(cards):
    return [card.id for card in cards]


def yaku(scene, side, name):
    return next(one for one in scene.sides[side].yaku if one.id == name)


def labels(match):
    choices = koikoi.describe(match, match.seat).decision.choices
    return [(str(choice.move), choice.label, choice.detail) for choice in choices]


def amounts(score):
    return [(line.label, line.amount) for line in score.lines]


def test_each_hand_card_has_every_capture_it_could_make():
    field = "pine-ribbon pine-chaff-1 pine-chaff-2 geese pampas-chaff-1 clover-ribbon"
    match = deal(standard(hand_size=4, field_size=6), hand="crane moon boar deer", field=field)
    hand = koikoi.describe(match, 0).hand
    assert {held.card.id: list(map(ids, held.takes)) for held in hand} == {
        "crane": [["pine-ribbon", "pine-chaff-1", "pine-chaff-2"]],
        "moon": [["geese"], ["pampas-chaff-1"]],
        "boar": [["clover-ribbon"]],
        "deer": [],
    }
    match.apply("play moon")
    assert koikoi.describe(match, None).pending.id == "moon"
    assert labels(match) == [
        ("take geese", "geese", ""),
        ("take pampas-chaff-1", "pampas-chaff-1", ""),
    ]
    assert koikoi.describe(match, 1).decision is None


def test_missing_cards_are_those_that_nobody_has_captured():
    match = deal(standard(), captured=["crane curtain boar", "phoenix deer"])
    scene = koikoi.describe(match, 0)
    brights = yaku(scene, 0, "three-brights")
    assert (brights.have, brights.needed, ids(brights.missing)) == (2, 3, ["moon"])
    assert not {"boar-deer-butterflies", "four-brights"} & {one.id for one in scene.sides[0].yaku}


def test_a_yaku_that_is_held_back_says_why():
    variant = koikoi.load_variant("rain-and-fog")
    match = deal(variant, captured=["curtain moon sake-cup"], field="lightning")
    scene = koikoi.describe(match, 0)
    flowers, moon = yaku(scene, 0, "flower-viewing"), yaku(scene, 0, "moon-viewing")
    assert (flowers.value, flowers.standing) == (0, "2/2 (not counting)")
    assert "willow" in flowers.held_back
    assert (moon.value, moon.held_back) == (5, "")


def test_a_call_and_then_the_final_table_have_the_score_line_by_line():
    match = deal(standard(), captured=["crane curtain sake-cup"], cards_left=3, **MOON)
    match.apply("play moon")
    assert labels(match) == [
        ("stop", "stop", "win 30"),
        ("koikoi", "koi-koi", "play on, 2 turns left"),
    ]
    offered = koikoi.describe(match, 0).decision.score
    match.apply("stop")
    final = koikoi.describe(match, 1, deal=0, names=["Aki", "Ben"])
    [paid] = final.outcome.scores
    assert amounts(offered) == amounts(paid)
    assert amounts(paid) == [
        ("Flower Viewing", "5"),
        ("Moon Viewing", "5"),
        ("Three Brights", "5"),
        ("Points", "15"),
        ("Doubled, for 7 points or more", "x2"),
    ]
    assert (final.round, ids(final.field), final.decision) == (1, ["iris-chaff-1"], None)
    assert [side_view.total for side_view in final.sides] == [30, 0]
    assert final.outcome.headline == "Aki stopped and won round 1."
    assert (koikoi.describe(match, 1).round, koikoi.describe(match, 1).outcome) == (2, None)


def test_each_reading_of_the_cup_is_labelled_with_what_it_makes():
    pile = ["warbler", "cuckoo", "bridge", "geese", *CHAFF[:2]]
    cards = {"hand": "sake-cup", "field": "chrysanthemum-chaff-1", "stock": "iris-chaff-1"}
    match = deal(koikoi.load_variant("yakuza"), captured=[pile], **cards)
    match.apply("play sake-cup")
    assert labels(match) == [
        ("choose animal", "animal", "Animals 1"),
        ("choose chaff", "chaff", "no yaku yet"),
    ]


def test_events_are_told_in_words_from_any_point():
    match = deal(standard(), captured=["crane curtain"], **MOON)
    match.apply("play moon")
    told = koikoi.describe(match, None).told
    match.apply("koikoi")
    story = [line.text for line in koikoi.describe(match, None, names=["Aki", "Ben"]).log]
    assert story[-2:] == [
        "Aki played moon and took pampas-chaff-1; turned iris-chaff-1, no match.",
        "Aki called koi-koi on Three Brights, passing up 5 points.",
    ]
    assert [line.kind for line in koikoi.describe(match, None, since=told).log] == ["koikoi"]


def test_a_call_that_is_never_improved_on_is_warned_of_and_then_lost():
    match = deal(standard(unfinished_call="lose"), captured=["crane curtain"], cards_left=2, **MOON)
    match.apply("play moon")
    assert "you lose 5 points" in koikoi.describe(match, 0).decision.risks[-1]
    match.apply("koikoi")
    while not match.results:
        match.apply(match.legal_moves[0])
    outcome = koikoi.describe(match, 0, deal=0, names=["Aki", "Ben"]).outcome
    assert outcome.headline.endswith("Aki never improved on a call, and lost the round.")
    assert "The bank paid 5 to Ben for a failed call on a score of 5." in outcome.notes


@pytest.mark.parametrize(
    "arguments", [{"seat": 2}, {"seat": 0, "deal": 0}, {"seat": 0, "names": "AB"}]
)
def test_an_argument_that_will_not_do_is_refused(arguments):
    with pytest.raises(koikoi.KoikoiError) as caught:
        koikoi.describe(deal(standard()), **arguments)
    assert isinstance(caught.value, ValueError)
    assert isinstance(caught.value, TypeError)


@pytest.mark.parametrize("wrong", [{"since": "a"}, {"since": -1}, {"names": 5}, {"names": [1, 2]}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(koikoi.KoikoiError, match=f"{next(iter(wrong))} must"):
        koikoi.describe(koikoi.Match(standard(), 1), 0, **wrong)
