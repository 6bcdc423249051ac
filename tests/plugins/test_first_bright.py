import pytest

import koikoi
from koikoi.testing import deal, variant_with
from support.positions import after, offered


def table(variant=None, **position):
    hands = ["crane boar", "moon"]
    position = {"field": "pine-chaff-1 pampas-chaff-1", "stock": "deer bridge"} | position
    return deal(variant or variant_with("first-bright"), hands=hands, cards_left=3, **position)


@pytest.mark.parametrize(("options", "points"), [({}, 1), ({"points": 4}, 4)])
def test_the_first_bright_is_a_yaku(options, points):
    match = after(table(variant_with("first-bright", options)), "play crane")
    assert match.view().scoresheet.yaku == {"first-bright": points}
    assert after(match, "stop").results[0].payments == (points, 0)
    assert match.view(0).counter("first-bright") == 0


def test_it_may_be_anyones_and_may_come_by_the_flip():
    assert after(table(), "play boar", "play moon", "stop").results[0].payments == (0, 1)
    flipped = table(field="phoenix", stock="yellow-paulownia")
    assert after(flipped, "play boar", "stop").results[0].payments == (1, 0)


def test_a_later_bright_is_not_the_first():
    match = after(table(), "play crane", "koikoi", "play moon")
    assert [match.view(seat).points for seat in (0, 1)] == [1, 0]


def test_a_bright_that_is_played_and_stays_is_not_captured():
    assert after(table(field="cuckoo"), "play crane").view(0).points == 0


def test_a_bright_that_another_rule_brought_earlier_is_the_first():
    options = {"plugins.oni": {"straight_to_pile": True}}
    variant = koikoi.load_variant("first-bright", overrides=options)
    match = deal(variant, hands=["crane", "phoenix"], field="pine-chaff-1", stock="lightning")
    match.apply("play crane")
    assert [match.view(seat).points for seat in (0, 1)] == [0, 1]


def test_partners_share_it():
    match = after(table(variant_with("first-bright", mods=["teams"])), "play crane")
    assert offered(match) == {"stop", "koikoi"}
    assert [match.view(seat).points for seat in range(4)] == [1, 0, 1, 0]
