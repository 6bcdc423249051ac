"""What the stronger bots must see, and the order of the levels."""

import copy
import random

import pytest

import koikoi
from koikoi.cli.session.players import seat_and_label
from koikoi.game.bots.hand_inference import infer_hands
from koikoi.game.view import sampler, seen_state
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.state import State
from koikoi.rules.cards import mask_of
from koikoi.testing import deal
from support import played, standard

THINKERS = ["normal", "search:60"]


def choice(match, bot):
    return str(match.ask(koikoi.load_bot(bot)))


@pytest.mark.parametrize(
    "keys",
    [
        {"rounds": 2},
        {"rounds": 2, "mods": ["three-players"], "payment": "transfer"},
        {"starting_points": 8, "payment": "transfer", "knockout": True},
        {"target_score": 12},
        {"mods": ["round-wins"]},
    ],
    ids=str,
)
def test_a_stop_that_decides_the_match_is_taken_if_it_wins_and_never_if_it_loses(keys):
    # Calls pay so well that points alone would always call.
    greed = {"m": {"name": "M", "when": "calls", "times": 3}}
    variant, decisive = standard(modifiers=greed, **keys), 0
    for seed in range(25):
        match = koikoi.Match(variant, seed)
        while not match.is_over:
            if koikoi.Move("stop") in match.legal_moves:
                stopped = copy.copy(match)
                stopped.apply("stop")
                if stopped.results[len(match.results)].round == stopped.round and stopped.winners:
                    right = "stop" if match.seat in stopped.winners else "koikoi"
                    assert [choice(match, bot) for bot in THINKERS] == [right, right]
                    decisive += 1
            match.apply(choice(match, "greedy"))
    assert decisive >= 5


def test_far_behind_in_the_last_round_the_bots_play_on_with_no_hope():
    cards = {"field": "pampas-chaff-1 sake-cup", "stock": "chrysanthemum-ribbon"}
    match = deal(standard(), hand="moon", round=12, totals=[0, 900], **cards)
    match.apply("play moon")
    assert [choice(match, bot) for bot in THINKERS] == ["koikoi", "koikoi"]


@pytest.mark.parametrize("side", [0, 1])
def test_normal_completes_a_yaku_and_blocks_one_before_it_takes_a_bright(side):
    captured = ["", ""]
    captured[side] = "peony-ribbon chrysanthemum-ribbon"
    cards = {"hand": "maple-chaff-1 pine-chaff-1", "field": "maple-ribbon crane"}
    variant = standard(yaku={"blue-ribbons": {"points": 3}}, field_size=2)
    match = deal(variant, captured=captured, **cards)
    assert choice(match, "normal") == "play maple-chaff-1"
    assert choice(deal(variant, **cards), "normal") == "play pine-chaff-1"


def test_a_player_who_passed_up_the_moon_is_seldom_imagined_with_its_month():
    variant = standard(field_size=1, deal_checks=False)
    match = deal(variant, hand="iris-chaff-1", field="moon", stock="maple-chaff-1")
    match.apply("play iris-chaff-1")
    view = match.view(1)
    config, pampas = seen_state(view).config, mask_of(c for c in view.unseen if c.month == 8)

    def pampas_dealt(worlds):
        world, count = State(config), 0
        for _ in range(1000):
            worlds.fill(world)
            assert world.hands[0].bit_count() == 7
            count += (world.hands[0] & pampas).bit_count()
        return count

    suspicious = sampler(view, 1)
    infer_hands(suspicious, Planner(config, WEIGHTS).cards, 1)
    assert pampas_dealt(suspicious) < pampas_dealt(sampler(view, 1)) / 2


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("normal", "easy")])
def test_each_level_beats_the_one_below(better, worse):
    study = koikoi.simulate(standard(), players=(better, worse), matches=60, seed=1)
    assert study.results[0].figures["margin_per_round"].low > 0


def test_easy_mostly_takes_what_it_can_as_a_beginner_would():
    chances = takes = 0
    for view, _ in koikoi.replay(played(standard(), 1).record()):
        months = {card.month for card in view.field}
        if view.legal_moves[0].kind == "play" and months & {card.month for card in view.hand}:
            chances += 1
            takes += koikoi.load_bot("easy")(view, random.Random(chances)).cards[0].month in months
    assert 0.8 < takes / chances < 1


@pytest.mark.parametrize(
    ("written", "seat"),
    [("Hard", "hard"), ("easy", "easy"), ("Norma", "human"), ("Hardy", "human")],
)
def test_a_level_is_told_from_a_name_like_it(written, seat):
    assert seat_and_label(written)[0] == seat
