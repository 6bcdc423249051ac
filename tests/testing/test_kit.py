import pytest

import koikoi
from koikoi.testing import check_conformance, deal, play, score, variant_with
from support import ANIMAL_RUN


def test_a_hand_is_scored_in_one_line(write):
    path = write("animal_run.py", ANIMAL_RUN)
    assert score(path, "cuckoo bridge butterflies", {"points": 7}).score == 14


def test_a_deal_has_the_named_cards_and_is_filled_with_other_months():
    variant = koikoi.load_variant()
    match = deal(variant, hand="crane", opponent_hand="moon", field="boar", stock="deer curtain")
    [dealt] = match.record().deals
    assert ("crane" in match.view(0).hand, "moon" in match.view(1).hand) == (True, True)
    assert list(map(str, dealt.stock[:2])) == ["deer", "curtain"]
    assert [card.id for card in dealt.field if card.month in (1, 3, 7, 8, 10)] == ["boar"]


@pytest.mark.parametrize("piles", [{"hand": "crane", "field": "crane"}, {"hand": koikoi.DECK[:9]}])
def test_an_impossible_deal_is_refused(piles):
    with pytest.raises(koikoi.NotationError):
        deal(koikoi.load_variant(), **piles)


@pytest.mark.parametrize(
    "source",
    [
        "def koikoi_yaku(): return [Yaku('y', points=lambda p: random.randrange(2))]",
        "def koikoi_yaku(): return [Yaku('y', points=lambda p: next(ticks) > 50)]",
        "def koikoi_modifiers(): return [Modifier('m', add=lambda p: next(ticks))]",
        "def koikoi_deal_checks():\n"
        "    return [DealCheck('d', then='redeal', when=lambda cards: next(ticks) == 3)]",
        "def koikoi_playable(playable): return random.sample(list(playable), 1)",
        "def koikoi_next_dealer(): return next(ticks) % 2",
        "def koikoi_may_call(options): options['seen'] = next(ticks)",
    ],
)
def test_conformance_finds_an_impure_function(plugin, source):
    plugin(f"import itertools, random\nticks = itertools.count()\n@hookimpl\n{source}")
    with pytest.raises(AssertionError, match=r"house\.py:\d+: plugin house: .* is not pure"):
        check_conformance(variant_with("plugins/house.py"))


def test_conformance_finds_a_failure_in_play(plugin):
    plugin("@hookimpl\ndef koikoi_payments(result): assert result.round < 9")
    with pytest.raises(AssertionError, match="koikoi_payments raised"):
        check_conformance(variant_with("plugins/house.py"))


def test_several_plugins_are_switched_on_with_their_options(write):
    path = write("animal_run.py", ANIMAL_RUN)
    variant = variant_with({"bombs": {"compulsory": True}, path: None}, mods=["teams"])
    assert (list(variant.plugins), variant.players) == (["bombs", "animal-run"], 4)
    assert variant.plugins["bombs"]["compulsory"] is True
    assert list(variant_with("oni", base=variant).plugins) == ["bombs", "animal-run", "oni"]
    with pytest.raises(koikoi.KoikoiError, match="as a mapping"):
        variant_with(["bombs", "oni"], {"compulsory": True})


def test_a_test_starts_in_mid_round():
    match = deal(
        variant_with(["bombs", "sweep-bonus"], mods=["three-players"]),
        captured=["", "crane moon curtain"],
        calls=[0, 1],
        counters=[{}, {"sweeps": 2}],
        passes=[1, 2],
        totals=[5, 6, 7],
        round=4,
        seat=1,
        cards_left=1,
    )
    view = match.view()
    assert (view.seat, view.round, view.calls, view.counter("sweeps")) == (1, 4, 1, 2)
    assert (match.totals, view.passes, len(view.captured)) == ((5, 6, 7), 2, 3)
    # Seat 1 has three turns to come, as has seat 2. Seat 0 has two, one of them a pass.
    assert [len(match.view(seat).hand) for seat in range(3)] == [1, 1, 3]


def two_bombs():
    hand = "crane pine-ribbon pine-chaff-1 moon geese pampas-chaff-1"
    return deal(variant_with("bombs"), hand=hand, field="pine-chaff-2 pampas-chaff-2", cards_left=6)


@pytest.mark.parametrize("text", ["Bomb the pine", "do bomb pine-chaff-1 crane pine-ribbon"])
def test_a_new_move_is_made_by_its_label_or_its_text(text):
    match = two_bombs()
    assert play(match, text)[0].name == "bomb"
    assert "crane" in match.view(0).captured


@pytest.mark.parametrize(("text", "words"), [("bomb", "could be"), ("bmob", "do bomb crane")])
def test_an_unclear_move_lists_the_choices(text, words):
    with pytest.raises(koikoi.NotationError, match=words):
        play(two_bombs(), text)


def test_conformance_makes_a_move_that_chance_would_hardly_repeat(plugin):
    plugin(
        "from koikoi.effects import NewMove\n"
        "@hookimpl\ndef koikoi_moves(): return NewMove('tap', free=True)\n"
        "@hookimpl\ndef koikoi_make_move(): pass"
    )
    with pytest.raises(AssertionError, match="koikoi_moves has made an endless chain"):
        check_conformance(variant_with("plugins/house.py"))


def test_a_set_stands_for_its_cards_in_the_deck():
    variant = koikoi.load_variant("standard", overrides={"leave_out": ["lightning"]})
    match = deal(variant, captured=["pine plum ribbon", "willow, round-month"], round=4)
    assert match.view(0).captured == {c for c in koikoi.DECK if c.month == 1} | {"plum-ribbon"}
    assert [card.month for card in match.view(1).captured] == [4, 4, 4, 4, 11, 11, 11]


def test_a_kind_after_a_flower_is_not_every_card_of_that_kind():
    with pytest.raises(koikoi.NotationError, match="is not a card"):
        deal(koikoi.load_variant(), captured=["pine chaff"])


def test_a_deal_starts_from_the_handicapped_totals():
    variant = koikoi.load_variant(overrides={"handicaps.second-seat.start": 10})
    assert deal(variant, round=2).totals == (0, 10)
    assert deal(variant, totals=[3]).totals == (3, 10)
    check_conformance(variant, matches=1)
