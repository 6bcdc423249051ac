import pytest

import koikoi
from support import codes, refusal

ENDS_ROUNDS = """
    from koikoi.effects import EndRound, Pay

    @hookimpl
    def koikoi_after_turn(table):
        if table.turn == 3:
            return [Pay(1, by=table.seat), EndRound(table.seat if table.points else None)]
"""


@pytest.mark.parametrize(
    "keys",
    [
        {"dealer_after_draw": "passes"},
        {"knockout": True, "starting_points": 5},
        {"may_stop": False},
        {"hand_size": 10, "play_until": "stock-empty"},
        {"stop_minimum": 500},
        {"yaku": {"hoard": {"needs": [{"count": 41, "of": "any"}], "points": 1}}},
    ],
)
def test_what_a_plugin_may_bring_about_is_not_called_idle(plugin, keys):
    document = {"extends": "standard", **keys}
    idle = {"no-effect", "impossible-yaku"}
    assert idle & set(codes(document))
    assert not idle & set(codes(document, **plugin(ENDS_ROUNDS)))


def test_a_counter_is_not_taken_for_a_tag(plugin):
    arguments = plugin("""
        from koikoi.effects import Counter

        @hookimpl
        def koikoi_counters():
            return [Counter("luck")]
    """)
    document = {
        "extends": "standard",
        "cards": {"crane": {"luck": 1}},
        "modifiers": {"lucky": {"name": "Lucky", "add": 'counter("luck")'}},
    }
    assert codes(document, **arguments) == ["unused-tag"]


def test_a_misspelt_counter_is_located(write):
    write("a.yaml", 'extends: sweep-bonus\nmodifiers:\n  sweep-bonus:\n    add: counter("sweep")\n')
    [error] = refusal("a.yaml")
    assert (error.code, error.line) == ("unknown-id", 4)
    assert "sweeps" in error.hint


def test_the_cards_taken_in_a_turn_are_known_for_cards(plugin):
    arguments = plugin("""
        @hookimpl
        def koikoi_after_turn(table):
            if any(card.kind == "brite" for card in table.taken):
                return None
    """)
    [found] = koikoi.validate("standard", **arguments)
    assert "brite" in found.message
