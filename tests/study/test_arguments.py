import pytest

import koikoi
from support import standard


def first_move(view, rng):
    return view.legal_moves[0]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ("random", ("random", "random")),
        ("greedy, random", ("greedy", "random")),
        (koikoi.load_bot("greedy"), ("greedy", "greedy")),
        (first_move, ("first_move", "first_move")),
        (lambda view, rng: str(view.legal_moves[0]), ("<lambda>", "<lambda>")),
    ],
)
def test_players_may_be_one_bot_or_text(players, names):
    study = koikoi.simulate(standard(rounds=1), players=players, matches=2)
    assert (study.players, study.results[0].matches) == (names, 2)


def test_against_may_be_one_variant_and_matches_a_round_float():
    study = koikoi.simulate(standard(), against=standard(rounds=3), matches=1e1)
    assert [found.rounds for found in study.results] == [120, 30]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"variant": "standard"}, "koikoi.load_variant"),
        ({"against": "dojo"}, "not 'dojo': call koikoi.load_variant"),
        ({"against": ["dojo"]}, "not 'dojo': call koikoi.load_variant"),
        ({"players": ["greedy"]}, "a list of 2 bots"),
        ({"players": None}, "a list of 2 bots"),
        ({"players": ["greedy", None]}, "a bot's name, or a function"),
        ({"players": lambda view: None}, "a view and a random generator"),
        ({"players": lambda view, rng: None}, "returned None: it must return one of view.legal"),
        ({"players": lambda view, rng: None, "jobs": 2}, "top level of a module"),
        ({"matches": 0}, "matches must be a whole number from 1"),
        ({"matches": 2.5}, "matches must be a whole number"),
        ({"matches": 10**400}, "matches must be a whole number"),
        ({"matches": "10"}, "matches must be a whole number"),
        ({"jobs": -1}, "jobs must be a whole number"),
        ({"seed": "abc"}, "seed must be a whole number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"progress": True}, "progress must be a function"),
    ],
)
def test_a_slip_is_told_what_to_pass(arguments, advice):
    with pytest.raises(koikoi.KoikoiError, match=advice) as caught:
        koikoi.simulate(**{"variant": standard(), "matches": 2} | arguments)
    assert isinstance(caught.value, ValueError)
    assert isinstance(caught.value, TypeError)
