import pytest

import koikoi
from koikoi.testing import check_conformance, deal, score, variant_with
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
