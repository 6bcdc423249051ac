"""A study's margins, and what a win pays, are what the totals moved by."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean

import pytest

import koikoi
from koikoi.kernel.playouts.tallies import match_seed
from koikoi.kernel.rng import Rng
from support import GAMES, MODS, PLUGINS, RULE_SETS, run, standard, with_meddler
from support.harness import bold_bot

SEED, SHUFFLES = 5, 3
GREEDY = koikoi.load_bot("greedy")
NO_CHECKS = {"deal_checks": dict.fromkeys(standard().deal_checks, False)}
# Nobody may stop, so every round is drawn, or goes to the dealer for 6.
ALL_DRAWN = {"may_stop": False, "exhausted": "draw", **NO_CHECKS}
DEALER_WINS_SIX = ALL_DRAWN | {"exhausted": "dealer-wins", "dealer_privilege": 6}
# The plugins that have no mod of their own, and a game for each
GAME_OF_PLUGIN = {"fuke": "hana-awase", "lead-wins": "sakura", "willow-flood": "hana-awase"}


def matches_of_a_study(variant, bots):
    """Each match of a study played through Match, with the seat of the first bot."""
    for number in range(SHUFFLES):
        for first in range(len(bots) if len(set(bots)) > 1 else 1):
            match = koikoi.Match(variant, match_seed(Rng(0), SEED, number))
            match.play_out([bots[seat - first] for seat in range(len(bots))])
            yield match, first


def changes_in_totals(match):
    """Each deal's result, and how far it moved each side's total. Seat n stands for side n."""
    variant = match.variant
    sides = 2 if variant.teams else variant.players
    totals = [variant.starting_totals, *(result.totals for result in match.results)]
    assert totals[-1] == match.totals
    for result, (before, after) in zip(match.results, pairwise(totals), strict=True):
        yield result, [after[side] - before[side] for side in range(sides)]


def margin(changes, seat):
    side = seat % len(changes)
    return changes[side] - mean(changes[:side] + changes[side + 1 :])


def winnings(variant, result, changes):
    gain = changes[result.winner % len(changes)]
    lost = -sum(change for side, change in enumerate(changes) if side not in result.winners)
    return max(gain, lost) if variant.payment == "deduct" else gain


def check_against_totals(variant, bots=None):
    bots = bots or [GREEDY] * variant.players
    played = list(matches_of_a_study(variant, bots))
    deals = [(first, *deal) for match, first in played for deal in changes_in_totals(match)]
    rounds = sum(not result.void for _, result, _ in deals)
    wins = [winnings(variant, result, changes) for _, result, changes in deals if result.winners]
    expected = {
        "margin_per_round": sum(margin(changes, first) for first, _, changes in deals) / rounds,
        "dealer_edge": sum(margin(changes, result.dealer) for _, result, changes in deals) / rounds,
        "score_per_win": mean(wins),
    }
    [found] = koikoi.simulate(variant, players=bots, matches=len(played), seed=SEED).results
    means = {key: estimate.mean for key, estimate in found.figures.items()}
    assert {key: means[key] for key in expected} == pytest.approx(expected)
    assert found.scores == Counter(wins)
    bands = [share for key, share in means.items() if key.startswith("score_bands.")]
    assert sum(bands) == pytest.approx(1)


@pytest.mark.parametrize("name", [*RULE_SETS, *GAMES, *MODS])
def test_every_bundled_variant_and_mod(name):
    check_against_totals(koikoi.load_variant(name))


@pytest.mark.parametrize("name", sorted(set(PLUGINS) - set(MODS) - set(GAMES)))
def test_every_other_bundled_plugin(name):
    plugin = {f"plugins.{name}": True}
    check_against_totals(koikoi.load_variant(GAME_OF_PLUGIN[name], overrides=plugin))


@pytest.mark.parametrize("payment", ["bank", "transfer", "deduct", "caller-pays"])
@pytest.mark.parametrize("seating", [[], ["three-players"], ["four-players"], ["teams"]], ids=str)
@pytest.mark.parametrize(
    "keys",
    [{}, {"who_scores": "everyone"}, {"unfinished_call": "lose"}, {"plugins.survival": True}],
    ids=lambda keys: "".join(keys) or "plain",
)
def test_every_seating_and_payment_with_bots_that_change_seats(payment, seating, keys):
    keys = keys | {"payment": payment, "rounds": 3, "starting_points": 500}
    variant = koikoi.load_variant("standard", mods=seating, overrides=keys)
    check_against_totals(variant, [bold_bot, *[GREEDY] * (variant.players - 1)])


def test_a_plugin_that_uses_every_effect():
    check_against_totals(with_meddler(), [bold_bot, GREEDY])


def means_of(variant, **arguments):
    [found] = koikoi.simulate(variant, matches=40, seed=1, **arguments).results
    return {key: estimate.mean for key, estimate in found.figures.items()}


def report_of(*arguments):
    return " ".join(run("simulate", *arguments, "--matches", 40, "--jobs", 1).stdout.split())


@pytest.mark.parametrize(
    ("players", "payment", "pays", "edge"),
    [
        (2, "bank", 6, 6),
        (2, "transfer", 6, 12),
        (2, "deduct", 6, 6),
        (3, "bank", 6, 6),
        (3, "transfer", 12, 18),
        (3, "deduct", 12, 6),
    ],
)
def test_what_a_score_of_six_pays(players, payment, pays, edge):
    mods = ["three-players"] if players == 3 else []
    means = means_of(standard(**DEALER_WINS_SIX, mods=mods, payment=payment))
    assert (means["score_per_win"], means["dealer_edge"]) == (pays, edge)


def test_a_win_pays_one_where_totals_count_wins():
    text = report_of("round-wins", "--html", "study.html")
    for report in (text, Path("study.html").read_text("utf-8")):
        assert "On average a win pays 1, and" in report
        assert "the highest paid 1." in report


TIP_FOR_THE_DEALER = """
    @hookimpl
    def koikoi_payments(result):
        return [paid + 10 * (seat == result.dealer) for seat, paid in enumerate(result.payments)]
"""


@pytest.mark.parametrize("keys", [{}, ALL_DRAWN], ids=["standard", "all drawn"])
def test_ten_a_round_for_the_dealer_moves_the_dealers_margin_by_ten(plugin, keys):
    tipped = koikoi.load_variant({"extends": "standard", **keys}, **plugin(TIP_FOR_THE_DEALER))
    # Greedy plays alike whatever the totals are.
    study = koikoi.simulate(standard(**keys), against=tipped, matches=40, players="greedy", seed=1)
    assert study.results[1].differences["dealer_edge"].mean == pytest.approx(10)


def test_a_call_goes_on_to_win_when_a_plugin_gives_the_caller_the_round(plugin):
    source = """
        from koikoi.effects import EndRound

        @hookimpl
        def koikoi_before_turn(table):
            for seat in table.seats:
                if table.of(seat).calls:
                    return EndRound(seat, 5)
    """
    assert means_of(koikoi.load_variant("standard", **plugin(source)))["koikoi_success"] == 1


def test_a_win_that_costs_more_than_it_brings_pays_less_than_nothing(write):
    # The dealer pays 1 for each of eight cards, and then wins 6.
    rules = {"extends": "survival", **DEALER_WINS_SIX, "rounds": 2}
    path = write("costly.json", json.dumps(rules))
    [found] = koikoi.simulate(koikoi.load_variant(path), matches=5).results
    assert (found.scores, found.figures["score_bands.negative"].mean) == ({-2: 10}, 1)
    assert "On average a win pays -2, and" in report_of(path)
    assert "the highest paid -2." in report_of(path)
    assert "score_bands.negative" not in means_of(standard())


def test_wide_bands_are_for_card_points_that_are_paid_as_they_are():
    counting_wins = koikoi.load_variant("sakura", overrides={"plugins.lead-wins": True})
    assert "score_bands.100-149" in means_of(koikoi.load_variant("sakura"))
    assert "score_bands.3-4" in means_of(counting_wins)
