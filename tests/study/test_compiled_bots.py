"""The bots that a study plays in the kernel are the bots of a table."""

import random

import pytest

import koikoi
from koikoi.game.bots.simple import compiled_lineup
from koikoi.kernel import codes, dealing, first_dealer, rounds, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.moves import decode
from koikoi.rules.variant import rulebook
from support import GAMES, harness, standard, with_meddler

# Whoever stops pays for each bright in the next player's hand, which may decide the match.
PAYS_FOR_HIDDEN_CARDS = """
    from koikoi.effects import Pay

    @hookimpl
    def koikoi_before_scoring(table):
        rival = table.opponents[0]
        brights = [card for card in table.of(rival).hand if card.kind == "bright"]
        return [Pay(20, by=table.seat, to=rival) for _ in brights]
"""


def check_moves(variant, names, seeds):
    """Step a study's own state beside a Match. One line-up plays all the matches, as in a study."""
    config, rng = rulebook(variant).config, Rng(0)
    lineup = compiled_lineup(variant, names)
    for seed in seeds:
        # A very long match is left in mid-turn, so each has a state of its own.
        state, match = State(config), koikoi.Match(variant, seed)
        rounds.start_match(state, first_dealer.first_dealer(config, rng, seed, None))
        lineup.start_match(seed)
        for _ in range(harness.MOST_MOVES):
            while state.phase == codes.PHASE_DEAL:
                dealing.deal_shuffled(state, rng, seed)
            assert tuple(state.totals[: config.sides]) == match.totals[: config.sides]
            if match.is_over:
                break
            move = lineup.move(state, rng)
            assert decode(state, move) == match.ask(koikoi.load_bot(names[match.seat]))
            match.apply(decode(state, move))
            turns.apply(state, move)


def mixed(variant):
    return ["normal", "easy", "normal", "normal"][: variant.players]


@pytest.mark.parametrize("game", ["standard", *GAMES])
def test_the_moves_are_those_of_a_table_in_every_game(game):
    variant = koikoi.load_variant(game, overrides={"rounds": 2})
    check_moves(variant, mixed(variant), range(3))


@pytest.mark.parametrize("mods", harness.SEATINGS)
def test_the_moves_are_those_of_a_table_with_secret_draws_and_questions(mods):
    variant = with_meddler(mods=mods, rounds=1)
    check_moves(variant, mixed(variant), range(3))


def test_trying_out_a_stop_shows_a_plugin_no_hidden_hand(plugin):
    rules = {"extends": "standard", "rounds": 1}
    variant = koikoi.load_variant(rules, **plugin(PAYS_FOR_HIDDEN_CARDS))
    check_moves(variant, ["normal"] * 2, range(30))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(100))
def test_the_moves_are_those_of_a_table_under_random_rules(seed):
    rng = random.Random(seed)
    variant = harness.random_variant(rng)
    check_moves(variant, rng.choices(["normal", "easy"], [3, 1], k=variant.players), range(2))


@pytest.mark.parametrize("game", ["standard", "go-stop", "teams"])
def test_the_figures_are_those_of_the_same_bots_given_views(game):
    variant = koikoi.load_variant(game, overrides={"rounds": 2})
    names = ["easy", "normal", "greedy", "normal"][: variant.players]
    viewers = [lambda view, rng, name=name: koikoi.load_bot(name)(view, rng) for name in names]
    [compiled], [viewed] = (
        koikoi.simulate(variant, matches=12, players=players, seed=4).results
        for players in (names, viewers)
    )
    assert (compiled.figures, compiled.scores) == (viewed.figures, viewed.scores)


def test_the_default_study_calls_more_when_a_call_pays():
    tenfold, nothing = (
        standard(modifiers={"calling": {"name": "Calling", "when": "calls > 0", "times": times}})
        for times in (10, 0)
    )
    paid, unpaid = koikoi.simulate(tenfold, against=nothing, matches=100, seed=1).results
    for key in ("koikoi_rate", "call_rate"):
        assert paid.figures[key].low > 4 * unpaid.figures[key].high
