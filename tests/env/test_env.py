import copy
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import koikoi
from koikoi.env import Encoding, env
from koikoi.testing import deal
from support import ACTING, GAMES, RULE_SETS, standard

EVERY_KIND = [*RULE_SETS, *GAMES, *ACTING, "three-players", "teams", "cup-by-choice"]


@pytest.mark.parametrize("episode", ["match", "round"])
@pytest.mark.parametrize("name", EVERY_KIND)
def test_pettingzoos_own_tests_pass(name, episode):
    variant = koikoi.load_variant(name)
    api_test(env(variant, episode=episode), num_cycles=40)
    seed_test(lambda: env(variant, episode=episode), num_cycles=20)


def rewards_of_an_episode(table, seed):
    table.reset(seed)
    rng, earned = random.Random(seed), dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        seen, reward, is_over, _, _ = table.last()
        earned[agent] += reward
        assert table.observation_space(agent).contains(seen)
        legal = seen["action_mask"].nonzero()[0]
        if not is_over:
            view = table.match.view()
            moves = [table.encoding.move(view, action) for action in legal]
            assert sorted(moves, key=str) == sorted(view.legal_moves, key=str)
            assert [table.encoding.action(view, move) for move in moves] == list(legal)
            assert np.array_equal(table.encoding.observe(view)["observation"], seen["observation"])
        table.step(None if is_over else rng.choice(legal))
    return tuple(earned.values())


LUCKY = {"deal_checks": {"often": {"in": "hand", "months": [2, 2], "then": "win", "points": 3}}}


@pytest.mark.parametrize("handicaps", [{}, {"second-seat": {"start": 10, "times": 2}}], ids=len)
@pytest.mark.parametrize(
    "name", ["koikoi-japan", "teams", "go-stop", "sakura", "survival", "hachi-hachi"]
)
def test_rewards_add_up_to_the_totals_and_the_mask_has_the_legal_moves(name, handicaps):
    table = env(koikoi.load_variant({"extends": name, "rounds": 3, "handicaps": handicaps}))
    for seed in range(3):
        earned = rewards_of_an_episode(table, seed)
        assert table.match.is_over
        assert earned == tuple(np.subtract(table.match.totals, table.variant.starting_totals))


def parts(match, seat, *names):
    encoding = Encoding(match.variant)
    seen = encoding.observe(match.view(seat))["observation"]
    return [list(seen[encoding.layout[name]]) for name in names]


def test_rules_with_no_use_for_the_optional_parts_have_none():
    encoding = Encoding(standard(handicaps={"first-seat": {"start": 5}}))
    assert encoding.size == encoding.layout["counters"].stop == 651


def test_a_handicap_and_a_streak_are_seen_from_ones_own_side():
    variant = standard(mods=["winning-streak"], handicaps={"first-seat": {"add": 1, "times": 2}})
    match = deal(variant, hand="crane pine-ribbon pine-chaff-1 pine-chaff-2")
    names = "wins_in_a_row", "handicap_add", "handicap_times"
    assert parts(match, 0, *names) == [[1, 0], [1, 0], [2, 1]]
    assert parts(match, 1, *names) == [[0, 1], [0, 1], [1, 2]]


def test_a_card_shown_to_one_seat_is_in_that_seats_observation_alone(plugin):
    source = """
        from koikoi.effects import Show

        @hookimpl
        def koikoi_after_deal(table):
            return Show(["crane"], to=2)
    """
    match = deal(koikoi.load_variant(**plugin(source), mods=["teams"]), hand="crane")
    assert [sum(parts(match, seat, "shown")[0]) for seat in (1, 2, 3)] == [0, 1, 0]


def test_declared_hands_and_the_multiplier_are_seen():
    hands = [
        "crane curtain cuckoo bridge boar moon deer",
        "warbler plum-ribbon plum-chaff-1 butterflies geese sake-cup swallow",
        "pine-ribbon cherry-ribbon iris-ribbon clover-ribbon maple-ribbon peony-ribbon phoenix",
    ]
    match = deal(koikoi.load_variant("hachi-hachi"), hands=hands, field="rain-man")
    declared, multiplier = parts(match, 2, "declared", "multiplier")
    assert list(np.reshape(declared, (3, -1)).sum(axis=1)) == [0, 0, 24]
    assert multiplier == [4, 4, 4]


@pytest.mark.parametrize(("episode", "rounds"), [("round", 12), ("match", 1), ("match", 3)])
def test_a_lucky_deal_neither_ends_an_episode_at_reset_nor_goes_unpaid(episode, rounds):
    table = env(standard(rounds=rounds, tie="draw", **LUCKY), episode=episode)
    endings = set()
    for seed in range(30):
        table.reset(seed)
        assert not any(table.terminations.values())
        assert table.last()[0]["action_mask"].any()
        earned, results = rewards_of_an_episode(table, seed), table.match.results
        first = next(result for result in results if result.ending != "redeal")
        endings.add(first.ending)
        if episode == "match":
            assert earned == table.match.totals
        else:
            assert earned == first.payments
    assert ("lucky" in endings) == (episode == "match" and rounds > 1)


def test_rules_that_nobody_can_play_are_refused():
    always = {"in": "hand", "needs": ["crane"], "then": "win", "points": 1}
    checks = {"held": always, "lying": {"in": "field", "months": [1], "then": "draw"}}
    with pytest.raises(koikoi.KoikoiError, match="before anyone could move"):
        env(standard(rounds=1, deal_checks=checks)).reset(0)


@pytest.mark.parametrize("action", [103, -1, 9999, None, 1.5, "play crane"])
def test_an_illegal_action_raises_and_changes_nothing(action):
    table = env()
    table.reset(1)
    before = table.match.record()
    with pytest.raises(koikoi.IllegalMoveError, match=r"the mask allows \d+ \(play "):
        table.step(action)
    assert table.match.record() == before


def test_an_observation_is_the_same_wherever_the_hidden_cards_lie():
    variant = standard(deal_checks=False)
    match, encoding = koikoi.Match(variant, 2), Encoding(variant)
    record, other = match.record(), 1 - match.seat
    [dealt] = record.deals
    hands = list(dealt.hands)
    hands[other], stock = dealt.stock[:8], (*dealt.hands[other], *dealt.stock[8:])
    twin = koikoi.Match.resume(replace(record, deals=(replace(dealt, hands=hands, stock=stock),)))
    for seat, is_same in ((match.seat, True), (other, False)):
        one, two = (encoding.observe(m.view(seat))["observation"] for m in (match, twin))
        assert np.array_equal(one, two) == is_same


def test_the_parts_hold_what_the_manual_says():
    variant = standard()
    match = deal(
        variant, hand="moon", field="pampas-chaff-1 sake-cup", stock="chrysanthemum-ribbon"
    )
    match.apply("play moon")
    encoding = Encoding(variant)
    seen = encoding.observe(match.view(1))
    parts = {name: list(seen["observation"][place]) for name, place in encoding.layout.items()}
    theirs = [koikoi.DECK[place - 51].id for place in np.nonzero(parts["captured"])[0]]
    assert theirs == ["moon", "pampas-chaff-1", "sake-cup", "chrysanthemum-ribbon"]
    assert (parts["points"], parts["cards_left"], parts["to_move"]) == ([0, 5], [8, 7], [0, 1])
    assert (parts["stock"], seen["action_mask"].sum()) == ([23], 0)
    mask = encoding.observe(match.view(0))["action_mask"]
    assert [str(encoding.moves[n]) for n in mask.nonzero()[0]] == ["stop", "koikoi"]


def test_a_plugins_move_takes_a_spare_action_that_shows_its_cards():
    variant = koikoi.load_variant("bombs")
    view = deal(variant, hand="crane pine-ribbon", field="pine-chaff-1 pine-chaff-2").view()
    encoding = Encoding(variant)
    seen = encoding.observe(view)
    bomb = encoding.move(view, len(encoding.moves))
    cards = seen["observation"][encoding.layout["spare_actions"]][:48].nonzero()[0]
    assert (bomb.name, bomb.cards) == ("bomb", tuple(koikoi.DECK[place] for place in cards))
    with pytest.raises(koikoi.KoikoiError, match="raise spare_actions"):
        Encoding(variant, spare_actions=0).observe(view)


def test_the_table_is_rendered_as_the_agent_to_move_sees_it(capsys):
    table = env(episode="round", render_mode="ansi")
    table.reset(1)
    for seat in (0, 1):
        pictures = [card.id for card in table.match.view(seat).hand if card.flower not in card.id]
        assert {name in table.render() for name in pictures} == {seat == table.match.seat}
    rewards_of_an_episode(table, 1)
    assert "round 1" in table.render().lower()
    env(render_mode="human").reset(1)
    assert "Round 1 of 12" in capsys.readouterr().out


def test_a_step_outside_an_episode_says_to_reset():
    table = env(episode="round")
    with pytest.raises(koikoi.KoikoiError, match="call reset"):
        table.step(0)
    rewards_of_an_episode(table, 0)
    with pytest.raises(koikoi.KoikoiError, match="call reset"):
        table.step(0)


@pytest.mark.parametrize("episode", ["match", "round"])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_goes_on_by_itself(copied, episode):
    def finish(table):
        gains = {}
        for agent in table.agent_iter():
            seen, reward, is_over, _, _ = table.last()
            gains[agent] = gains.get(agent, 0) + reward
            table.step(None if is_over else seen["action_mask"].argmax())
        return gains, table.match.record().deals

    table = env(koikoi.load_variant("go-stop", overrides={"rounds": 2}), episode=episode)
    table.reset(1)
    table.step(table.last()[0]["action_mask"].argmax())
    assert finish(copied(table)) == finish(table)


def test_a_wrapper_may_truncate_an_episode_and_a_negative_seed_is_refused():
    table = env()
    table.reset(1)
    table.truncations = dict.fromkeys(table.agents, True)
    table.step(None)
    table.step(None)
    assert table.agents == []
    with pytest.raises(koikoi.KoikoiError, match="0 or more"):
        table.reset(-1)
